import { join } from 'node:path';
import { expect, test } from 'vitest';
import { formerNames } from './former-names';

test('a note of version 1 is read', () => {
  const [names] = formerNames(join(__dirname, 'fixtures'), '/work/b.clwb.json');
  expect(Object.fromEntries(names)).toEqual({
    'b.cl': 'a.cl',
    '/work/b.clwb.json': '/work/a.clwb.json',
  });
});
