import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { applyJobEdits } from '../../../shared/job/edit';
import { endingText } from '../../../shared/tune/verdict';
import { DRIVERS } from '../../../testing/drivers';
import { useEngine, writeJob } from '../../../testing/engine';
import { writeFiles } from '../../../testing/folders';
import { planTuning, runJob, tuneJob } from '../..';

const { engine } = useEngine('pocl', 'oclgrind', 'rusticl');

const tune = (file, request = {}, context?) =>
  tuneJob(engine, { file, device: DRIVERS.pocl, strategy: 'exhaustive', ...request }, context);
const outcomes = ({ results }) => results.map(({ outcome }) => outcome);

/** A job of one kernel `k(out, mode)`, whose param MODE is tuned. */
const modes = (source, values, job = {}, out = {}) =>
  writeJob(source, {
    params: { MODE: 0, N: 64 },
    buffers: { out: { type: 'float', shape: ['N'], ...out } },
    steps: [{ kernel: 'k', global: ['N'], args: ['out', 'MODE'] }],
    tune: { params: { MODE: values } },
    ...job,
  });
const kernel = (
  body,
  type = 'float',
) => `__kernel void k(__global volatile ${type} *out, int mode) {
  int i = get_global_id(0);
  ${body}
}`;

test('records each kind of failure, goes on, and lets only a correct candidate win', async () => {
  const source = kernel(`#if BROKEN
  syntax error;
  #endif
  if (mode == 2) return;
  if (mode == 3) out[i + (1L << 45)] = 1;
  if (mode == 4) for (;;) out[i] = 1;
  for (int pass = 0; pass < (mode == 6 ? 1 : 200000); pass++) out[i] = i;`);
  const file = modes(source, [0, 1, 2, 3, 4, 5, 6], {
    defines: { BROKEN: '${MODE == 1}' },
    steps: [{ kernel: 'k', global: ['N'], local: ['MODE == 5 ? 7 : 8'], args: ['out', 'MODE'] }],
    expect: { out: { expr: 'i' } },
  });
  // Fills the driver's cache, so that only the endless loop comes near the time limit.
  await runJob(engine, { file, device: DRIVERS.pocl });
  const streamed = [];
  const onProgress = ({ trials }) => streamed.push(...trials);
  const report = await tune(file, { timeout: 6, workers: 2 }, { onProgress });

  expect(outcomes(report)).toEqual([
    'ok',
    'build',
    'mismatch',
    'crash',
    'timeout',
    'invalid',
    'ok',
  ]);
  expect(report).toMatchObject({ status: 'ok', problems: [], best: { params: { MODE: 6 } } });
  expect(report.results[1].problem).toMatchObject({
    file: join(dirname(file), 'kernel.cl'),
    line: 4,
  });
  expect(report.results[5].problem).toMatchObject({ file, name: 'CL_INVALID_WORK_GROUP_SIZE' });
  expect(report.finalists[0].samples).toBeGreaterThanOrEqual(10);
  expect(report.turns).toMatchObject({ params: { MODE: 6 }, verdict: 'faster' });
  expect(report.turns.interval[0]).toBeGreaterThan(2);
  expect(streamed).toEqual(report.results);
});

test('a candidate with the right outputs does not win if it writes outside them', async () => {
  const source = kernel(
    'if (mode) out[i + 1] = 1; for (int pass = 0; pass < (mode ? 1 : 100000); pass++) out[i] = 1;',
  );
  const report = await tune(modes(source, [0, 1]), { set: { N: '3' }, workers: 1 });
  expect(report.best.params).toEqual({ MODE: 0 });
  expect(report.results[1]).toMatchObject({
    outcome: 'mismatch',
    problem: { message: expect.stringMatching(/^Kernel k wrote 1 element past the end of out/) },
  });
});

test('a slow candidate that writes outside its buffers is not called correct either', async () => {
  const source = kernel('out[i] = 1; for (int pass = 0; pass < mode; pass++) out[i + 1] = 1;');
  const request = { set: { N: '3' }, workers: 1, device: DRIVERS.oclgrind };
  const report = await tune(modes(source, [0, 2000]), request);
  expect(report.results[1]).toMatchObject({
    outcome: 'mismatch',
    problem: { kind: 'out-of-bounds' },
  });
});

test('with no expect, floats may differ by rounding from the default, and integers not at all', async () => {
  const source = `typedef struct { float x; int n; } Pair;
  ${kernel('out[i].x = (i + 1) * (mode == 1 ? 1.00001f : mode == 2 ? 1.01f : 1); out[i].n = 1000000 + (mode == 3);', 'Pair')}`;
  const report = await tune(modes(source, [1, 2, 3], {}, { type: 'Pair' }), {
    device: DRIVERS.oclgrind,
  });
  expect(outcomes(report)).toEqual(['ok', 'mismatch', 'mismatch']);
  expect(report.results[2].problem.mismatch).toMatchObject({ lane: 'n', expected: 1000000 });
  expect(report.baselineNs).toBeGreaterThan(0);
});

test.each([
  ['float', { rtol: 1e-3 }, '1.0009f', '1.0011f'],
  ['double', { ulp: 2 }, '1 + 0x2p-52', '1 + 0x3p-52'],
  ['int', {}, '1', '257'],
])('one wrong %s in a large buffer is found', async (type, tolerance, near, far) => {
  const last = `mode == 0 ? ${near} : mode == 1 ? ${far} : ${type === 'int' ? 0 : 'NAN'}`;
  const source = kernel(`out[i] = i < get_global_size(0) - 1 ? 1 : ${last};`, type);
  const file = modes(source, [0, 1, 2], { expect: { out: { fill: 1, ...tolerance } } }, { type });
  const report = await tune(file, { set: { N: '300001' }, workers: 1 });
  expect(outcomes(report)).toEqual(['ok', 'mismatch', 'mismatch']);
  expect(report.results[1].problem.mismatch).toMatchObject({ count: 1, index: 300000 });
});

test('buffers and references that follow the tuned params are made anew', async () => {
  const source = `${kernel('out[i] += SIGN * i;')}
  __kernel void plain(__global float *out, int mode) { out[get_global_id(0)] += SIGN * (int)get_global_id(0); }`;
  const job = {
    defines: { SIGN: '${MODE ? -1 : 1}' },
    expect: { out: { reference: 'plain' } },
    tune: { params: { N: [8, 64], MODE: [0, 1] } },
  };
  const file = modes(source, [], job, { init: { fill: 3 } });
  const report = await tune(file, { device: DRIVERS.oclgrind, workers: 1 });
  expect(outcomes(report)).toEqual(['ok', 'ok', 'ok', 'ok']);
});

test('a job that is wrong as it stands is a warning, and no correct candidate an error', async () => {
  const search = (values) =>
    tune(modes(kernel('out[i] = mode;'), values, { expect: { out: { fill: 1 } } }), {
      device: DRIVERS.oclgrind,
    });
  expect(await search([0, 1])).toMatchObject({
    status: 'ok',
    best: { params: { MODE: 1 } },
    problems: [
      { severity: 'warning', message: expect.stringMatching(/^The job fails as it stands/) },
    ],
  });
  expect(await search([0, 2])).toMatchObject({
    status: 'failed',
    best: undefined,
    problems: [{ kind: 'mismatch', message: expect.stringMatching(/^No candidate is correct/) }],
  });
});

test.each([
  ['out[i] = T +;', 'failed', []],
  ['#if T == 0\n out[i] = +;\n#endif\n out[i] = 1;', 'ok', ['build', 'ok']],
  ['int room[T - 1 | 1]; out[i] = 1;', 'ok', ['build', 'ok']],
  [
    'typedef int Room[T * 2];\n int room[(int)sizeof(Room) - 1]; out[i] = 1;',
    'ok',
    ['build', 'ok'],
  ],
])(
  'a build error ends the search at once only if it is in every candidate: %#',
  async (body, status, tried) => {
    const job = { defines: { T: '${MODE}' }, expect: { out: { fill: 1 } } };
    const report = await tune(modes(kernel(`\n${body}`), [0, 1], job), {
      device: DRIVERS.oclgrind,
      workers: 1,
    });
    expect([report.status, outcomes(report)]).toEqual([status, tried]);
    expect(report.problems).toMatchObject([{ kind: 'build', line: expect.any(Number) }]);
  },
);

test('saved results follow each header that a tuned define names, and outlast Apply', async () => {
  const source = `#define Q(x) #x\n#define S(x) Q(x)\n#include S(V/one.h)\n${kernel('out[i] = ONE;')}`;
  const file = modes(source, [0, 1], { defines: { V: '${MODE}' } });
  writeFiles(dirname(file), { '0/one.h': '#define ONE 1', '1/one.h': '#define ONE 2' });
  const texts = { [join(dirname(file), '1/one.h')]: '#define ONE (1)' };
  const request = { file, device: DRIVERS.oclgrind, workers: 1 };
  expect(outcomes(await tune(file, { ...request, texts }))).toEqual(['ok', 'ok']);
  const edits = [{ path: ['params', 'MODE'], value: 1 }];
  writeFileSync(file, applyJobEdits(readFileSync(file, 'utf8'), edits));
  expect(await planTuning(engine, { ...request, texts })).toMatchObject({ resumed: 2 });
  writeFileSync(file, applyJobEdits(readFileSync(file, 'utf8'), [{ ...edits[0], value: 0 }]));
  expect(await planTuning(engine, request)).toMatchObject({ resumed: 0 });
});

test('searches local sizes with no tune section, and applying the winner keeps the results', async () => {
  const file = modes(kernel('out[i] = i;'), [], { params: { MODE: 0, N: 6 }, tune: undefined });
  const request = { file, device: DRIVERS.rusticl };
  const report = await tune(file, request);
  expect(report.results.map(({ params }) => params['local.x'])).toEqual([1, 2, 3, 6]);
  expect(outcomes(report)).toEqual(['ok', 'ok', 'ok', 'ok']);

  writeFileSync(file, applyJobEdits(readFileSync(file, 'utf8'), report.best.edits));
  const { commands } = (await runJob(engine, request)).trace;
  expect(commands.find(({ label }) => label === 'k').local).toEqual([
    report.best.params['local.x'],
  ]);
  expect(await planTuning(engine, request)).toMatchObject({ resumed: 4, best: report.best });
});

test('a stopped search resumes, unless the source, the device or the standard has changed', async () => {
  const source = kernel('out[i] = i + (mode == 9);');
  const file = modes(source, [0, 1, 2, 3, 4]);
  const request = { file, device: DRIVERS.oclgrind, workers: 1 };
  const stop = new AbortController();
  const onProgress = ({ done }) => done === 2 && stop.abort();
  const stopped = await tune(file, request, { signal: stop.signal, onProgress });
  expect(stopped).toMatchObject({ stopped: true, problems: [], results: { length: 2 } });

  const resumed = await tune(file, { ...request, trials: 4 });
  // A best time that is a finalist's comes with the finalists, or no row would show it.
  const updates = [];
  await tune(file, { ...request, trials: 4 }, { onProgress: (update) => updates.push(update) });
  expect(updates[1]).toMatchObject({ best: resumed.best, finalists: resumed.finalists });
  expect(resumed).toMatchObject({ status: 'ok', resumed: 2, results: { length: 4 } });
  expect(resumed.results.slice(0, 2)).toEqual(stopped.results);
  expect([stopped.ended, resumed.ended]).toEqual(['stopped', 'trials']);

  const kept = async (change) => (await planTuning(engine, { ...request, ...change })).resumed;
  const edited = (...edits) => ({
    texts: { [file]: applyJobEdits(readFileSync(file, 'utf8'), edits) },
  });
  expect(await kept(edited({ path: ['params', 'MODE'], value: 2 }))).toBe(4);
  expect(await kept(edited({ path: ['tune', 'params', 'MODE'], value: [1, 3, 7] }))).toBe(2);
  expect(await kept(edited({ path: ['params', 'MODE'], value: 9 }))).toBe(0);
  expect(await kept({ texts: { [join(dirname(file), 'kernel.cl')]: `${source} ` } })).toBe(0);
  expect(await kept({ device: DRIVERS.pocl })).toBe(0);
  expect(await kept({ set: { N: '32' } })).toBe(0);
});

test('a time budget ends a search of a billion points', async () => {
  const values = Array.from({ length: 1000 }, (_, i) => i);
  const job = {
    params: { MODE: 0, N: 8, A: 0, B: 0 },
    tune: { params: { MODE: values, A: values, B: values } },
  };
  const request = { device: DRIVERS.oclgrind, strategy: 'guided', seconds: 1 };
  const report = await tune(modes(kernel('out[i] = i;'), [], job), request);
  expect(report).toMatchObject({
    status: 'ok',
    space: { size: 1e9, exact: false },
    ended: 'seconds',
  });
});

test.each([
  ['the source', 'pocl', '#if MODE > 1\n out[i] = i;\n#else\n out[i] = i + 0 * mode;\n#endif'],
  ['the binary', 'oclgrind', 'out[i] = MODE > 1 ? i : i + (mode > 9);'],
])('equal programs are measured once, by %s', async (_, driver, body) => {
  const job = {
    defines: { MODE: '${MODE}' },
    steps: [{ kernel: 'k', global: ['N'], args: ['out', 0], flops: 'N' }],
  };
  const file = modes(kernel(`\n${body}\n`), [0, 1, 2, 3], job);
  const request = { device: DRIVERS[driver], workers: 1 };
  // Oclgrind's binaries differ from one process to the next.
  if (driver === 'pocl') await tune(file, { ...request, trials: 3 });
  const { results, finalists, ended } = await tune(file, request);
  expect(results.map(({ sameAs }) => sameAs)).toEqual([undefined, 1, undefined, 3]);
  expect(results[3]).toMatchObject({ timesNs: results[2].timesNs, flops: 64, localBytes: 0 });
  for (const { params } of finalists) expect([0, 2]).toContain(params.MODE);
  expect(ended).toBe('complete');
});

test('trials keep their numbers, whatever order they ended in and whichever have left the space', async () => {
  const file = modes(kernel('out[i] = i;'), [0, 1, 2]);
  const request = { file, device: DRIVERS.oclgrind, workers: 1 };
  const { savedIn } = await tune(file, request);
  const [header, ...lines] = readFileSync(savedIn, 'utf8').trim().split('\n');
  writeFileSync(savedIn, `${[header, ...lines.reverse()].join('\n')}\n`);
  const edits = [{ path: ['tune', 'params', 'MODE'], value: [0, 1, 7] }];
  const texts = { [file]: applyJobEdits(readFileSync(file, 'utf8'), edits) };
  const { results } = await tune(file, { ...request, texts });
  expect(results.map(({ number, params }) => `${number}: ${params.MODE}`)).toEqual([
    '1: 0',
    '2: 1',
    '4: 7',
  ]);
});

test('a search that can find no other combination says so', async () => {
  const values = Array.from({ length: 300 }, (_, i) => i);
  const job = {
    params: { MODE: 0, N: 8, A: 0, B: 0 },
    tune: { params: { MODE: values, A: values, B: values }, where: ['(MODE | A | B) == 0'] },
  };
  const report = await tune(modes(kernel('out[i] = i;'), [], job), {
    device: DRIVERS.oclgrind,
    strategy: 'random',
    workers: 1,
  });
  expect(report).toMatchObject({ results: { length: 1 }, ended: 'scarce' });
  expect(endingText(report)).toMatch(/^It ended early/);
});
