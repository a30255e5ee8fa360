import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { clwb, clwbJson } from '../testing/clwb';
import { driverEnvironment } from '../testing/drivers';
import { makeFolder, writeFiles } from '../testing/folders';

const env = driverEnvironment('pocl');

const SOURCE = `__kernel void spin(__global float *x, int passes) {
  for (int pass = 0; pass < passes; pass++) x[0] = x[0] * 0.5f + 1;
}
`;
const JOB = {
  version: 1,
  sources: ['spin.cl'],
  params: { PASSES: 1 },
  buffers: { x: { type: 'float', shape: [1] } },
  steps: [{ kernel: 'spin', global: [1], args: ['x', 'PASSES'], flops: '2 * PASSES' }],
};
const BENCH = ['bench', 'spin.clwb.json', '--max-time', '0.02', '--no-count'];
const HISTORY = ['history', 'spin.clwb.json'];
// So much more work that no load on the machine can hide it.
const SLOW = ['--set', 'PASSES=10000000'];

function workspace(files = {}) {
  const cwd = makeFolder({ 'spin.cl': SOURCE, 'spin.clwb.json': JOB, ...files });
  return {
    cwd,
    text: (...args) => clwb(args, { cwd, env }),
    json: (...args) => clwbJson(args, { cwd, env }),
    read: (name) => readFileSync(join(cwd, name), 'utf8'),
  };
}

test('a regression fails, and leaves the baseline as it was', async () => {
  const { text, json, read } = workspace();
  const first = await json(...BENCH, '--min-samples', '60', '--save-baseline', 'base.json');
  expect(first).toMatchObject({
    exit: 0,
    kernels: [{ name: 'spin', flops: 2 }],
    events: [{ label: 'spin' }],
  });
  expect(first.kernels[0].samples).toBeGreaterThanOrEqual(60);
  const saved = read('base.json');
  expect(JSON.parse(saved).kernels[0].medianNs).toBe(first.kernels[0].medianNs);

  const slow = await text(
    ...BENCH,
    ...SLOW,
    '--baseline',
    'base.json',
    '--save-baseline',
    'base.json',
  );
  expect(slow.status).toBe(1);
  expect(slow.stdout).toMatch(
    /The work differs.*\nPASSES was 1, and is 10000000[^]*FLOP\/s[^]*Against base.json[^]*slower, other work/,
  );
  expect(slow.stderr).toMatch(/error: Slower than the baseline: spin/);
  expect(read('base.json')).toBe(saved);

  const lenient = await json(...BENCH, ...SLOW, '--baseline', 'base.json', '--tolerance', '1e12');
  expect(lenient).toMatchObject({ exit: 0, comparison: { total: { verdict: 'same' } } });
});

test('the output of --json is a baseline, and a gain passes', async () => {
  const { cwd, json } = workspace();
  writeFiles(cwd, { 'base.json': await json(...BENCH, ...SLOW) });
  const quick = await json(...BENCH, '--min-samples', '60', '--baseline', 'base.json');
  expect(quick).toMatchObject({ exit: 0, comparison: { kernels: [{ verdict: 'faster' }] } });
});

test('--against takes a job or a source, and says first that the outputs differ', async () => {
  const { text, json } = workspace({
    'same.clwb.json': {
      ...JOB,
      params: {},
      steps: [{ ...JOB.steps[0], args: ['x', 1], flops: 2 }],
    },
    'wrong.cl': SOURCE.replace('+ 1', '+ 2'),
  });
  expect(await json(...BENCH, '--against', 'same.clwb.json', '--set', 'PASSES=1')).toMatchObject({
    exit: 0,
    against: { verdict: expect.any(String), ratio: expect.any(Number), outputs: 'identical' },
  });
  const { status, stdout, stderr } = await text(...BENCH, '--against', 'wrong.cl');
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /The outputs differ.\nx differs.*was 2, and is 1[^]*Median[^]*other outputs/,
  );
  expect(stderr).toMatch(/error: The outputs differ from those of wrong.cl/);
});

test('a sweep has a row for each value', async () => {
  const { text, json } = workspace();
  const { sweep } = await json(...BENCH, '--sweep', 'PASSES=1:100:x10');
  expect(sweep.points.map(({ value, kernels }) => [value, kernels[0].flops])).toEqual([
    [1, 2],
    [10, 20],
    [100, 200],
  ]);
  const { stdout } = await text(...BENCH, '--sweep', 'PASSES=5,0.5');
  expect(stdout).toMatch(/PASSES +Kernel +Median.*\n +5 +spin.*█\n +0.5 +failed/);
  expect(stdout).not.toContain('Log scale');
  expect((await text(...BENCH, '--sweep', 'PASSES=1:100:x10')).stdout).toContain('Log scale');
});

test.each([
  [['--min-samples', '9'], /from 10 to/],
  [['--sweep', 'PASSES=4:1'], /never gets/],
  [['--sweep', 'PASSES=1', '--baseline', 'b.json'], /cannot be used with/],
  [['--against', 'none.cl'], /none.cl: no such file/],
  [['--tolerance', '5'], /needs --baseline/],
  [['--baseline', 'none.json'], /none.json: no such file/],
  [['--save-baseline', 'spin.clwb.json'], /not a baseline.*left as it is/],
  [['--save-baseline', 'newer.json'], /newer CL Workbench.*left as it is/],
])('refuses %j before measuring', async (args, why) => {
  const { json } = workspace({ 'newer.json': { version: 2 } });
  const { exit, device, problems } = await json(...BENCH, ...args);
  expect([exit, device]).toEqual([2, null]);
  expect(problems[0].message).toMatch(why);
});

test('the history judges by its baseline, shows the change, and restores both ways', async () => {
  const { cwd, text, json, read } = workspace();
  await json(...BENCH, '--min-samples', '60');
  expect((await json(...HISTORY, '--pin', '1')).pinned).toBe(1);
  const edited = SOURCE.replace('< passes', '< passes * 10000000');
  writeFiles(cwd, { 'spin.cl': edited });
  expect(await json(...BENCH)).toMatchObject({
    exit: 0,
    comparison: { against: '#1', total: { verdict: 'slower' } },
  });
  await json('run', 'spin.clwb.json');
  expect((await text(...HISTORY)).stdout).toMatch(
    /3 .*Run .*unclear.*\n2 .*Bench .*slower.*\n1 .*baseline/,
  );
  expect((await text(...HISTORY, '--show', '2')).stdout).toMatch(
    /slower[^]*spin.cl[^]*2 \+ .*passes \* 10000000/,
  );

  const { entries } = await json(...HISTORY, '--label', '2', '--name', 'long', '--note', 'a try');
  expect(entries[1]).toMatchObject({ name: 'long', note: 'a try', changed: [] });
  const assembly = await text(...HISTORY, '--show', '1', '--against', '2', '--diff', 'assembly');
  expect(assembly.stdout).toMatch(/#2 +#1\n[^]*Instructions[^]*- .*0x989680/);

  const draft = `${edited}// never run\n`;
  writeFiles(cwd, { 'spin.cl': draft });
  const { keptIn } = await json(...HISTORY, '--restore', '1');
  expect(read('spin.cl')).toBe(SOURCE);
  await json(...HISTORY, '--restore', String(keptIn));
  expect(read('spin.cl')).toBe(draft);

  writeFiles(cwd, { 'spin.cl': Buffer.from('// caf\xe9', 'latin1') });
  const { exit, problems } = await json(...HISTORY, '--restore', '1');
  expect([exit, problems[0].message]).toEqual([2, expect.stringMatching(/not UTF-8/)]);
});
