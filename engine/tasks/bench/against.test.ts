import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { useEngine, writeJob } from '../../../testing/engine';
import { writeFiles } from '../../../testing/folders';
import { benchInHistory, HistoryFolder, otherJobIn, readPage } from '../..';

const { engine } = useEngine('pocl');

// One program for all the cases, as each build costs a second. HOW chooses among them.
const SOURCE = `kernel void k(global const float *in, global float *out, global int *aux, int how) {
  int i = get_global_id(0);
  float v = in[i] * 1e-9f;
  if (how == 1) v = 0;
  if (how == 2) v *= 1.000001f;
  if (how == 3) i += 64;
  if (how == 4 && i == 0) for (volatile int pass = 0; pass < 3000000; pass++);
  out[i] = v;
  aux[0] = 1;
}`;
const BUFFERS = {
  in: { type: 'float', shape: ['N'], init: { random: [1, 2], seed: 'SEED' } },
  out: { type: 'float', shape: ['N'] },
  aux: { type: 'int', shape: ['AUX'] },
};
const JOB = {
  params: { N: 64, HOW: 0, AUX: 1, SEED: 1 },
  buffers: BUFFERS,
  steps: [{ kernel: 'k', global: ['N'], args: ['in', 'out', 'aux', 'HOW'] }],
};
const QUICK = { maxSeconds: 0.01, minSamples: 40 };
const file = writeJob(SOURCE, JOB);

function bench(set, otherSet = {}, more = {}) {
  const other = { name: 'B', required: true, request: { file, set: otherSet } };
  return benchInHistory(engine, { file, set, other, ...QUICK, ...more });
}

test('the same outputs in less time are a gain', async () => {
  const { status, against } = await bench({}, { HOW: '4' });
  expect(status).toBe('ok');
  expect(against.comparison).toMatchObject({
    total: { verdict: 'faster' },
    kernels: [{ name: 'k', verdict: 'faster' }],
    turns: { outputs: 'identical', notes: [] },
    differences: ['HOW was 4, and is 0.'],
  });
});

test('other outputs in less time are no gain, however small the values', async () => {
  const report = await bench({ HOW: '1' }, { HOW: '4' }, { keep: ['out'] });
  expect(report.against.comparison).toMatchObject({
    total: { verdict: 'incomparable' },
    turns: { outputs: 'different', notes: [expect.stringMatching(/out differs in 64 of 64/)] },
  });
  expect(report.problems).toMatchObject([{ severity: 'error', mismatch: { actual: 0 } }]);
  expect(new HistoryFolder(engine, file).entry(report.entry).failure).toBeUndefined();
  // The buffers that it keeps are the job's, though the two share their memory.
  const page = await readPage(engine, {
    resultId: report.resultId,
    buffer: 'out',
    start: 0,
    count: 64,
  });
  expect(page.bytes.some(Boolean)).toBe(false);
});

test.each([
  ['rounding', { HOW: '2' }, 'close', /Within the tolerance, out changed/],
  ['a longer scratch buffer', { AUX: '2' }, 'identical', /Not compared.*: aux/],
  ['other inputs', { SEED: '2' }, 'different', /initial contents of in are not/],
  ['less data', { N: '32' }, 'different', /Not compared.*: out/],
])('%s', async (_, set, outputs, note) => {
  const { turns } = (await bench(set)).against.comparison;
  expect(turns.outputs).toBe(outputs);
  expect(turns.notes[0]).toMatch(note);
});

test('an output that was only renamed is still compared', async () => {
  const { in: input, out } = BUFFERS;
  const renamed = (name) => ({
    ...JOB,
    version: 1,
    sources: ['kernel.cl'],
    buffers: { in: input, [name]: out },
    steps: [{ kernel: 'k', global: [1], args: ['in', name, name, 0] }],
  });
  const [a, b] = ['a', 'b'].map((name) => join(dirname(file), `${name}.clwb.json`));
  writeFiles('/', { [a]: renamed('a'), [b]: renamed('b') });
  const request = { file: a, ...QUICK };
  const { against } = await benchInHistory(engine, { ...request, other: otherJobIn(b, request) });
  expect(against.comparison.turns).toMatchObject({ outputs: 'identical', notes: [] });
});

test("a fault of the other job is named as that job's, and is no entry", async () => {
  const { status, problems, entry } = await bench({}, { HOW: '3' });
  expect([status, entry]).toEqual(['failed', undefined]);
  expect(problems[0].message).toMatch(/^In B: .*out/);
});

test('the pinned entry runs again with its own settings, and a broken one costs a warning', async () => {
  const own = writeJob(SOURCE, JOB);
  const history = new HistoryFolder(engine, own);
  const measure = (set, against) => benchInHistory(engine, { file: own, set, against, ...QUICK });
  history.pin((await measure({ HOW: '1' })).entry);
  const { status, problems, entry } = await measure({}, 'pinned');
  expect([status, problems[0].message]).toEqual(['ok', 'The outputs differ from those of #1.']);
  expect(history.entry(entry).against).toMatchObject({
    entry: 1,
    comparison: { turns: { outputs: 'different' } },
  });

  history.pin((await measure({ HOW: '3' })).entry);
  const alone = await measure({}, 'pinned');
  expect([alone.status, alone.against, !!alone.measurement]).toEqual(['ok', undefined, true]);
  expect(alone.problems[0].message).toMatch(/^#3 could not run again/);

  history.pin();
  expect((await measure({}, 'usual')).against).toBeUndefined();
  expect((await measure({ HOW: '2' }, 'usual')).against.name).toBe('#5');
  expect((await measure({}, 99)).problems[0].message).toMatch(/no entry 99/);
});
