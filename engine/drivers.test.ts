import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { caveatsOf } from '../shared/bench/text';
import { runWorkloads } from '../shared/peaks/workloads';
import { eventsOf, totalsOf } from '../shared/trace/columns';
import { findingsOf } from '../shared/trace/findings';
import { clwb, clwbJson } from '../testing/clwb';
import { useEngine, writeJob } from '../testing/engine';
import { makeFolder } from '../testing/folders';
import { benchJob, checkJob, inspectJob, runJob, tuneJob } from '.';

// What drivers that can't be installed here are known to do, on the fake one in testing/fake-icd.c.
const { engine, run, values } = useEngine('APPLE', 'AMD', 'GAPS');
const [APPLE, AMD, GAPS] = ['apple', 'amd', 'gaps'].map((name) => ({ device: `platform:${name}` }));

const adding = (name) => `__kernel void ${name}(__global int *x) { x[get_global_id(0)]++; }`;
const SOURCE = [
  ...['good', 'refused', 'untimed', 'flaky', 'aborted', 'slow_14'].map(adding),
  `__attribute__((reqd_work_group_size(1024, 1, 1))) ${adding('wide')}`,
  '__kernel void busy(__global volatile int *x) { for (int i = 0; i < 50000000; i++) x[0] = i; }',
].join('\n');
const launch = (kernel, more = {}) => ({ kernel, global: [1], args: ['x'], ...more });
const jobOf = (...steps) => ({
  buffers: { x: { type: 'int', shape: [1024], init: { fill: 0 } } },
  steps,
});
const fileOf = (...steps) => writeJob(SOURCE, jobOf(...steps));
const errorsOf = ({ problems }) => problems.filter(({ severity }) => severity === 'error');
const BRIEFLY = { minSamples: 5, maxSeconds: 0.01 };

describe('a clock that counts ticks', () => {
  test("is corrected in a run, whose commands then fill the host's wait for them", async () => {
    const job = jobOf(launch('good'), { userEvent: 'go' }, launch('busy', { after: ['go'] }), {
      complete: 'go',
    });
    const { trace, driverMs } = await run(SOURCE, job, APPLE);
    expect(trace).toMatchObject({ clock: 'device', clockScale: 125 / 3 });
    const [gate, busy] = ['go', 'busy'].map((name) =>
      eventsOf(trace).find((e) => e.label === name),
    );
    // 50 million stores take no less anywhere, and uncorrected they would seem to.
    expect(busy.end - busy.start).toBeGreaterThan(4e6);
    expect(busy.end).toBeLessThan(driverMs * 1e6);
    expect(gate.end).toBeLessThan(driverMs * 1e6);
  });

  test('is corrected in Bench and Tune, which say so', async () => {
    const file = writeJob(SOURCE, {
      ...jobOf(launch('busy')),
      params: { K: 1 },
      tune: { params: { K: [1] } },
    });
    const { measurement } = await benchJob(engine, { file, ...APPLE, ...BRIEFLY });
    expect(measurement.total.minNs).toBeGreaterThan(4e6);
    expect(caveatsOf(measurement)).toEqual([expect.stringContaining('units of 41.7 ns')]);
    const { best, problems } = await tuneJob(engine, { file, ...APPLE });
    expect(best.medianNs).toBeGreaterThan(4e6);
    expect(problems.at(-1).message).toContain('units of 41.7 ns');
  });

  test('is named by clwb, and by the trace that it saves', async () => {
    const trace = join(makeFolder(), 'run.json');
    const { stdout } = await clwb([
      'run',
      fileOf(launch('good')),
      '--device',
      APPLE.device,
      '--trace',
      trace,
    ]);
    expect(stdout).toContain('units of 41.7 ns');
    expect((await clwbJson(['trace', trace])).clockScale).toBe(125 / 3);
  });

  test('is not seen in a true clock', async () => {
    const { trace } = await run(SOURCE, jobOf(launch('good')), AMD);
    expect([trace.clock, trace.clockScale]).toEqual(['device', undefined]);
  });
});

describe('commands with no timestamps', () => {
  const steps = [
    launch('untimed'),
    { fill: 'x', value: 1 },
    { marker: 'm' },
    { repeat: 3, steps: [launch('flaky')] },
    launch('good'),
  ];

  test('are marked, keep their order, and count in no figure', async () => {
    const report = await run(SOURCE, jobOf(...steps), GAPS);
    expect(errorsOf(report)).toEqual([]);
    const events = eventsOf(report.trace);
    expect(events.filter((e) => e.untimed).map((e) => e.label)).toEqual([
      'untimed',
      'm',
      'flaky',
      'x',
    ]);
    const times = events.flatMap(({ queued, submit, start, end }) => [
      queued,
      submit - queued,
      start - submit,
      end - start,
    ]);
    expect(times.filter((ns) => !(ns >= 0 && ns <= report.driverMs * 1e6))).toEqual([]);
    const timed = totalsOf(report.trace).filter(({ ns }) => !Number.isNaN(ns));
    expect(timed.map(({ label }) => label)).toEqual(['x', 'x', 'good']);
    expect(runWorkloads(report).map(({ name }) => name)).toEqual(['good']);
    expect(findingsOf(report.trace)).toEqual([]);
  });

  test('are shown as untimed by clwb, and stay so in saved traces', async () => {
    const [json, csv] = ['run.json', 'run.csv'].map((name) => join(makeFolder(), name));
    const ran = await clwb(['run', fileOf(...steps), '--device', GAPS.device, '--trace', json]);
    expect(ran).toMatchObject({ status: 0, stderr: '' });
    expect(ran.stdout).toMatch(/READ_BUFFER +x +1 +untimed[^]*no times for 4 commands/);
    const { stdout } = await clwb(['trace', json, '--trace', csv]);
    expect(stdout).toMatch(/flaky +2 +\d[^]*flaky +1 +untimed +untimed +untimed/);
    expect(readFileSync(csv, 'utf8')).toMatch(/MARKER,m,,,,device,,,,,,,\n/);
  });

  test('are left out of a Bench, which refuses a kernel that is never timed', async () => {
    const bench = (kernel) =>
      benchJob(engine, { file: fileOf(launch(kernel, { bytes: 8 })), ...GAPS, ...BRIEFLY });
    const { measurement } = await bench('flaky');
    expect(measurement.total.minNs).toBeGreaterThan(0);
    expect(measurement.kernels).toMatchObject([{ launches: 1, bytes: 8 }]);
    expect(await bench('untimed')).toMatchObject({
      measurement: undefined,
      problems: [{ message: expect.stringContaining('no times for a launch of untimed') }],
    });
  });

  test('are no cover for a command that failed', async () => {
    const report = await run(SOURCE, jobOf(launch('aborted')), GAPS);
    expect(report).toMatchObject({ status: 'failed', problems: [{ kind: 'crash', code: -5 }] });
  });
});

test('a kernel that the driver will not create is the only one that fails', async () => {
  const warning = {
    severity: 'warning',
    code: -48,
    line: 2,
    message: expect.stringContaining('kernel refused'),
  };
  const good = await run(SOURCE, jobOf(launch('good')), APPLE);
  expect(good).toMatchObject({ status: 'ok', problems: [warning] });
  expect((await values(good, 'x'))[0]).toBe(1);

  const file = fileOf(launch('good'), launch('refused'));
  const refusal = { kind: 'build', code: -48 };
  expect(errorsOf(await runJob(engine, { file, ...APPLE }))).toMatchObject([
    { ...refusal, path: ['steps', 1, 'kernel'] },
  ]);
  expect(errorsOf(await runJob(engine, { file, ...APPLE, kernel: 'refused' }))).toMatchObject([
    refusal,
  ]);
  expect(errorsOf(await runJob(engine, { file, ...APPLE, kernel: 'good' }))).toEqual([]);
});

test("a kernel's limit on its work-group counts, where the device reports less", async () => {
  const sizes = { global: [1024], local: [1024] };
  const wide = await run(SOURCE, jobOf(launch('wide', sizes)), AMD);
  expect(wide.device.maxWorkGroupSize).toBe(256);
  expect(await values(wide, 'x')).toEqual(new Array(1024).fill(1));
  const checked = await checkJob(engine, { file: fileOf(launch('wide', sizes)), ...AMD });
  expect(errorsOf(checked)).toEqual([]);
  expect((await run(SOURCE, jobOf(launch('good', sizes)), AMD)).problems).toMatchObject([
    { code: -54, hints: [expect.stringContaining('reqd_work_group_size(1024, 1, 1)')] },
  ]);
});

test('an error after seconds is put down to the watchdog, and the next run works', async () => {
  const phases = [];
  const file = fileOf(launch('slow_14'));
  const { problems } = await runJob(
    engine,
    { file, ...AMD },
    { onProgress: ({ phase }) => phases.push(phase) },
  );
  expect(problems).toMatchObject([
    {
      kind: 'timeout',
      code: -14,
      message: expect.stringMatching(
        /^Kernel slow_14 was probably stopped by the system's watchdog/,
      ),
    },
  ]);
  expect(problems[0].hints.join()).not.toMatch(/index|more time/);
  // A second run would freeze the display again.
  expect(phases).not.toContain('retracing');
  expect((await run(SOURCE, jobOf(launch('good')), AMD)).status).toBe('ok');
});

test.each([APPLE, AMD, GAPS])(
  'an error has its line, whatever $device calls the source',
  async (on) => {
    const file = writeJob(
      '__kernel void k(__global int *x) {\n\tx[0] = absent;\n}',
      jobOf(launch('k')),
    );
    const { problems, build } = await inspectJob(engine, { file, ...on });
    expect(problems).toMatchObject([
      { file: expect.stringMatching(/kernel\.cl$/), line: 2, column: 9 },
    ]);
    expect(build.log).toMatch(/^kernel\.cl:2:9: error/);
  },
);
