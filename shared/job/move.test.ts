import { expect, test } from 'vitest';
import { moveJob } from './move';

const job = (source, data) => `{ // "k.cl"
  "sources": ["${source}", "/lib/common.cl"],
  "defines": { "file": "k.cl" },
  "buffers": { "x": { "init": { "file": "${data}" } } },
  "steps": [{ "kernel": "k", "args": { "file": "x" } }],
  "expect": { "x": { "file": "${data}" } },
`;

test('a job in a new folder still finds its sources and its data', () => {
  const moved = moveJob(job('k.cl', 'x.npy'), '/a/k.clwb.json', '/a/jobs/k.clwb.json');
  expect(moved).toBe(job('../k.cl', '../x.npy'));
});

test('a job follows a renamed file, and leaves other paths as they were typed', () => {
  const move = (path) => path.replace('/a/k.cl', '/a/fill.cl');
  const moved = moveJob(job('k.cl', './x.npy'), '/a/j.clwb.json', '/a/j.clwb.json', move);
  expect(moved).toBe(job('fill.cl', './x.npy'));
});

test.each([
  ['-Iinc -DI=inc -I /usr/x', '-I../inc -DI=inc -I /usr/x'],
  [`-I "my inc" -I'b c' "-Id e"  -w`, '-I "../my inc" -I"../b c" -I"../d e"  -w'],
  [
    '-I . -I jobs -isystem s --include-directory=d',
    '-I .. -I . -isystem ../s --include-directory=../d',
  ],
])('the folders in the options %s lead to the same places', (before, after) => {
  const [from, to] = [before, after].map((options) => JSON.stringify({ options }));
  expect(moveJob(from, '/a/k.clwb.json', '/a/jobs/k.clwb.json')).toBe(to);
});

test('so do its further programs, what they link, its binaries and the files that give sizes', () => {
  const text = (up) =>
    JSON.stringify({
      link: [`${up}a.cl`, { sources: [`${up}b.cl`], options: `-I${up}inc` }],
      programs: { p: { sources: [`${up}c.cl`], link: [`${up}d.cl`] }, q: { binary: `${up}e.spv` } },
      params: { N: `size(x) + size('${up}f.mtx', 1)` },
    });
  expect(moveJob(text(''), '/a/k.clwb.json', '/a/jobs/k.clwb.json')).toBe(text('../'));
});
