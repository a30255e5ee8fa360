import fc from 'fast-check';
import { expect, test } from 'vitest';
import { expandHostNames, hostNameFault, hostOfKey, parseHostName, slurmNameOf } from './host-name';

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

test.each([
  ['slurm:gpu', { partition: 'gpu', copy: 1 }],
  [
    'slurm:a100,v100#3@ada@login:2222',
    { partition: 'a100,v100', copy: 3, login: 'ada@login:2222' },
  ],
  ['slurm:2222', undefined],
])('%s is read as Slurm reads it, or else as ssh does', (name, place) => {
  expect(hostNameFault(name)).toBeUndefined();
  expect(slurmNameOf(name)).toEqual(place);
});

test.each([
  ['slurm:', 'Write slurm:PARTITION'],
  ['slurm:-w', 'Write slurm:PARTITION'],
  ["slurm:a'b", 'Write slurm:PARTITION'],
  ['slurm:gpu:0', '1 to 64 nodes'],
  ['slurm:gpu:65', '1 to 64 nodes'],
  ['slurm:gpu@', 'Name a host'],
  ['slurm:gpu@-F', 'option'],
])('%j names no partition', (name, reason) => {
  expect(hostNameFault(name)).toContain(reason);
});

test('each node of a partition gets a name, and an SSH host counts once', () => {
  const names = ['a', 'slurm:p:2@b', 'a', 'slurm:p@b', 'slurm:p', 'slurm:p:99'];
  expect(expandHostNames(names).join(' ')).toBe(
    'a slurm:p@b slurm:p#2@b slurm:p#3@b slurm:p slurm:p:99',
  );
});

test("a device's key names its host", () => {
  expect(hostOfKey('["ada@gpu1","CUDA","H100",0]')).toBe('ada@gpu1');
  expect(hostOfKey('["","CUDA","H100",0]')).toBeUndefined();
});
