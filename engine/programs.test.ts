import { basename } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ALL_DRIVERS, DRIVERS } from '../testing/drivers';
import { useEngine, writeJob } from '../testing/engine';
import { assemblyOf, checkJob, compareJob, inspectJob, tuneJob } from '.';

const { engine, run, values } = useEngine(...ALL_DRIVERS);

const MAIN = 'kernel void apply(global int *x) { x[get_global_id(0)] += 1; }';
const FILES = {
  'scale.cl': `#include "gain.h"
kernel void apply(global int *x) {
  x[get_global_id(0)] = gain(x[get_global_id(0)]) + BIAS;
}`,
  'gain.h': 'int gain(int x);',
  'gain.cl': `#include "gain.h"
typedef struct { char tag; int by; } Step;
int gain(int x) { return x * GAIN; }
kernel void move(global int *x, Step step) {
  x[get_global_id(0)] += step.by;
}`,
};
const launch = (kernel, size = 4, ...more) => ({
  kernel,
  global: [size],
  local: [1],
  args: ['x', ...more],
});
const scale = {
  sources: ['scale.cl'],
  options: '-DBIAS=1',
  link: [{ sources: ['gain.cl'], defines: { GAIN: '${G}' } }],
};
const JOB = {
  params: { G: 10 },
  programs: { scale },
  buffers: { x: { type: 'int', shape: [4], init: { expr: 'i' } } },
  steps: [launch('apply'), launch('scale.apply'), launch('scale.move', 4, { by: 100 })],
  expect: { x: { values: [111, 121, 131, 141] } },
};
const onPocl = { device: DRIVERS.pocl };
const placeOf = ({ file, line }) => `${basename(file)}:${line}`;

describe.each(ALL_DRIVERS)('on %s', (driver) => {
  const request = { device: DRIVERS[driver] };

  test('two programs, one of them linked, work on the same buffer', async () => {
    const report = await run(MAIN, JOB, request, FILES);
    expect(report.problems).toEqual([]);
    expect(report.build!.kernels.map(({ name }) => name).sort()).toEqual([
      'apply',
      'scale.apply',
      'scale.move',
    ]);
  });

  test('an error in a linked unit is at its own line', async () => {
    const files = { ...FILES, 'gain.cl': '\nint gain(int x) { return x * nothing; }' };
    const { problems } = await run(MAIN, JOB, request, files);
    expect(problems.map(placeOf)).toEqual(['gain.cl:2']);
  });

  test("the driver's binary runs, with the arguments that the sources declare", async () => {
    const job = { buffers: JOB.buffers, steps: [launch('apply')] };
    const { assembly } = await assemblyOf(engine, { file: writeJob(MAIN, job), ...request });
    const files = { 'k.bin': assembly!.binary };
    const binary = (source, more = {}) =>
      run(source, { ...job, binary: 'k.bin', ...more }, request, files);
    expect(await values(await binary('kernel void apply(global int *x) {}'), 'x')).toEqual([
      1, 2, 3, 4,
    ]);
    const alone = await binary('', { sources: undefined });
    expect(alone.problems).toEqual([]);
    const { problems } = await binary('kernel void apply(global int *x, int n) {}');
    expect(problems).toMatchObject([
      { path: ['binary'], message: expect.stringMatching(/it takes 1/) },
    ]);
  });
});

test('a job needs no main program, and a buffer may have a type of any other', async () => {
  const buffers = {
    ...JOB.buffers,
    steps: { type: 'Step', shape: [1] },
    more: { type: 'scale.Step', shape: [1] },
  };
  const job = {
    ...JOB,
    sources: undefined,
    buffers,
    steps: [launch('scale.apply')],
    expect: undefined,
  };
  const report = await run('', job, onPocl, FILES);
  expect(await values(report, 'x')).toEqual([1, 11, 21, 31]);
  expect(report.buffers.map(({ type }) => type.size)).toEqual([4, 8, 8]);
});

test('Check puts each mistake in the file of its own program', async () => {
  const steps = [launch('apply', 5), launch('scale.apply', 5), launch('scale.move', 5, { by: 1 })];
  const { problems } = await checkJob(engine, { file: writeJob(MAIN, { ...JOB, steps }, FILES) });
  expect(new Set(problems.map(placeOf))).toEqual(
    new Set(['kernel.cl:1', 'scale.cl:3', 'gain.cl:5']),
  );
});

test('Compare takes further programs to every device', async () => {
  const report = await compareJob(engine, { file: writeJob(MAIN, JOB, FILES) });
  expect(report.problems).toEqual([]);
  expect(report.outcomes.map(({ role }) => role)).toEqual(['reference', 'compared', 'compared']);
});

test('Tune follows a param into a linked unit', async () => {
  const file = writeJob(MAIN, { ...JOB, tune: { params: { G: [10, 11] } } }, FILES);
  const { results: trials } = await tuneJob(engine, { file, ...onPocl, workers: 1 });
  expect(trials.map(({ params, outcome }) => `${params.G} ${outcome}`).sort()).toEqual([
    '10 ok',
    '11 mismatch',
  ]);
});

test.each([
  [{ steps: [launch('move')] }, 'steps,0,kernel', /Did you mean "scale.move"/],
  [{ programs: { scale: {} } }, 'programs,scale,sources', /programs.scale needs "sources"/],
  [{ programs: { scale: { ...scale, link: ['lost.cl'] } } }, 'programs,scale,link,0', /lost.cl/],
  [
    { programs: { scale: { ...scale, options: 'fast' } } },
    'programs,scale,options',
    /not a build option/,
  ],
  [
    { programs: { scale: { ...scale, linkOptions: '-no-such' } } },
    'programs,scale,linkOptions',
    /clLinkProgram/,
  ],
  [{ binary: 'gain.h' }, 'binary', /does not take this binary/],
  [{ binary: 'k.spv' }, 'binary', /does not take SPIR-V/],
  [{ binary: 'k.spv', link: ['gain.cl'] }, 'link', /Only sources can be linked/],
])('refuses %j', async (changes, path, message) => {
  const files = { ...FILES, 'k.spv': Buffer.from('0302230700000100', 'hex') };
  const { problems } = await run(MAIN, { ...JOB, ...changes }, onPocl, files);
  expect(problems.map((found) => [String(found.path), found.message])).toEqual([
    [path, expect.stringMatching(message)],
  ]);
});

test('Check refuses a binary, and does not check the declarations in its place', async () => {
  const file = writeJob(MAIN, { ...JOB, binary: 'gain.h' }, FILES);
  expect((await checkJob(engine, { file })).problems).toMatchObject([{ path: ['binary'] }]);
});

test('the lints read every program', async () => {
  const files = {
    ...FILES,
    'gain.cl': `${FILES['gain.cl']}\nint lost(void) { int unset; return unset; }`,
  };
  const { problems } = await inspectJob(engine, { file: writeJob(MAIN, JOB, files), ...onPocl });
  expect(problems.map((found) => `${found.rule} ${placeOf(found)}`)).toEqual([
    'unset-variable gain.cl:7',
  ]);
});
