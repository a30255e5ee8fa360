import { expect, test } from 'vitest';
import { parseSrunOptions } from './srun-options';

test.each([
  ['', []],
  [
    ' -A lab --gres gpu:a100:1  -t30 --exclusive',
    ['-A', 'lab', '--gres', 'gpu:a100:1', '-t30', '--exclusive'],
  ],
  [
    `--comment="two words" -C 'a|b' --nodelist=n[1-2]`,
    ['--comment=two words', '-C', 'a|b', '--nodelist=n[1-2]'],
  ],
])('%j is split into words', (text, words) => {
  expect(parseSrunOptions(text)).toEqual(words);
});

test.each([
  ['--comment="open', 'not closed'],
  [`--comment="it's"`, 'control character'],
  ['srun --gpus=1', 'is no option'],
  ['--time=5 hostname', 'is no option'],
  ['-N4', 'slurm:PARTITION:4'],
  ['--ntasks-per-node 2', 'one task'],
  ['-p gpu', 'has the partition'],
  ['--pty', "workers' messages"],
])('%j is refused', (text, reason) => {
  expect(() => parseSrunOptions(text)).toThrow(reason);
});
