import { expect, test } from 'vitest';
import { loginProblem } from './failures';

test.each([
  ['ada@gpu1: Permission denied (publickey,password).', /refused your key.*ssh-copy-id/],
  ['ada@gpu1: Permission denied (gssapi-keyex,publickey).', /refused your key.*ssh-copy-id/],
  ['ada@gpu1: Permission denied (keyboard-interactive).', /takes no keys.*ControlMaster/],
  ['Received disconnect from gpu1 port 22:2: Too many authentication failures', /IdentitiesOnly/],
  [
    'Could not resolve hostname gpu1: Temporary failure in name resolution',
    /could not be looked up/,
  ],
])('"%s" gets advice that can work', (said, wording) => {
  const { message, hints } = loginProblem('gpu1', said, false);
  expect(`${message} ${hints[0]}`).toMatch(wording);
});
