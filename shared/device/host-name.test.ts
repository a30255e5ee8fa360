import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hostNameFault, hostOfKey, parseHostName } from './host-name';

test.each([
  ['gpu1', 'gpu1', undefined],
  ['ada@gpu-1.example.org', 'ada@gpu-1.example.org', undefined],
  ['ada@corp.example@gpu1:2222', 'ada@corp.example@gpu1', 2222],
  ['ssh://ada@gpu1:22', 'ada@gpu1', 22],
  ['::1', '::1', undefined],
  ['ada@[2001:db8::7]:2222', 'ada@2001:db8::7', 2222],
])('%s is a host', (name, login, port) => {
  expect(parseHostName(name)).toEqual({ login, port });
});

test.each([
  ['', 'Name a host'],
  ['-oProxyCommand=true', 'option'],
  ['ada@-F', 'option'],
  ['ssh://-F', 'Write an alias'],
  ['ssh -p 22 gpu1', 'Leave out "ssh"'],
  ['gpu1\n', 'Write an alias'],
  ['$(true)@gpu1', 'Write an alias'],
  ['gpu1:65536', 'port'],
  ['local', 'this machine'],
  ['a'.repeat(256), '255'],
])('%j is refused', (name, reason) => {
  expect(() => parseHostName(name)).toThrow(reason);
});

test('nothing that is accepted could be an option or mean anything to a shell', () => {
  const unit = fc.constantFrom(...'aaa111@@::.-[]/ $`\'"\\;&|%\n', 'ssh://');
  const accepted = fc.string({ unit, maxLength: 6 }).filter((name) => !hostNameFault(name));
  const isInert = (name) => /^[\w:][\w.:@+-]*$/.test(parseHostName(name).login);
  fc.assert(fc.property(accepted, isInert), { seed: 9, numRuns: 500 });
});

test("a device's key names its host", () => {
  expect(hostOfKey('["ada@gpu1","CUDA","H100",0]')).toBe('ada@gpu1');
  expect(hostOfKey('["","CUDA","H100",0]')).toBeUndefined();
});
