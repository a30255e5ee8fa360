import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { eventAt } from '../../../shared/trace/columns';
import { ALL_DRIVERS, DRIVERS } from '../../../testing/drivers';
import { useEngine, writeJob } from '../../../testing/engine';
import { makeFolder, writeFiles } from '../../../testing/folders';
import { inspectJob, runJob } from '../..';

const { engine, run, values } = useEngine(...ALL_DRIVERS);

const SOURCE = `
__kernel void scale(__global const int *src, __global int *dst, int by) {
  size_t i = get_global_id(0);
  dst[i] = src[i] * by;
}
__kernel void mirror(__global int *data, __local int *tile) {
  size_t l = get_local_id(0);
  tile[l] = data[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  data[get_global_id(0)] = tile[get_local_size(0) - 1 - l];
}
__kernel void say(void) { printf("unterminated"); }
`;
const buffers = {
  src: { type: 'int', shape: [4], init: { values: [1, 2, 3, 4] } },
  dst: { type: 'int', shape: [4] },
};
const scale = { kernel: 'scale', global: [4], args: { src: 'src', dst: 'dst', by: 3 } };

describe.each(ALL_DRIVERS)('on %s', (driver) => {
  const device = DRIVERS[driver];

  test('a run gives values and a timeline', async () => {
    const report = await run(SOURCE, { buffers, steps: [scale] }, { device });
    expect(report.problems).toEqual([]);
    expect(await values(report, 'dst')).toEqual([3, 6, 9, 12]);

    const events = Array.from(report.trace.command, (_, i) => eventAt(report.trace, i));
    expect(events.slice(-2).map(({ type, label }) => [type, label])).toEqual([
      ['CL_COMMAND_NDRANGE_KERNEL', 'scale'],
      ['CL_COMMAND_READ_BUFFER', 'dst'],
    ]);
    expect(events[0].queued).toBe(0);
    expect(events.at(-1).start).toBeGreaterThanOrEqual(events.at(-2).end);
    expect(report.trace.clock).toBe(driver === 'rusticl' ? 'host' : 'device');
  });

  test('printf arrives even without a newline', async () => {
    const report = await run(SOURCE, { steps: [{ kernel: 'say', global: [1] }] }, { device });
    expect(report.printf).toBe('unterminated');
  });

  test('a build error has its file, line and column in characters', async () => {
    const files = { 'inc dir/gain.h': '\n/* µs */ int gain(void) { return nope; }\n' };
    const job = { options: '-I "inc dir"', steps: [] };
    const file = writeJob('#include "gain.h"\n', job, files);
    const { status, problems } = await inspectJob(engine, { file, device });
    expect(status).toBe('failed');
    expect(problems).toMatchObject([
      { kind: 'build', file: join(dirname(file), 'inc dir/gain.h'), line: 2, column: 34 },
    ]);
  });
});

describe('jobs', () => {
  const device = DRIVERS.pocl;

  test('__local memory is sized in elements', async () => {
    const args = ['src', { local: 2 }];
    const steps = [{ kernel: 'mirror', global: [4], local: [2], args }];
    expect(await values(await run(SOURCE, { buffers, steps }, { device }), 'src')).toEqual([
      2, 1, 4, 3,
    ]);
  });

  test('repeat counts, swaps and stops on until', async () => {
    const body = [{ ...scale, args: { ...scale.args, by: 't + 2' } }, { swap: ['src', 'dst'] }];
    const steps = [{ repeat: 100, as: 't', until: 'src[0] > 20', steps: body }];
    const report = await run(SOURCE, { buffers, steps }, { device });
    expect(await values(report, 'src')).toEqual([24, 48, 72, 96]);
  });

  test('a wrong result is a mismatch', async () => {
    const job = { buffers, steps: [scale], expect: { dst: { expr: 'src[i] * 2' } } };
    expect((await run(SOURCE, job, { device })).problems).toMatchObject([{ kind: 'mismatch' }]);
  });

  test('a changed header is built again, and unsaved text stands in for it', async () => {
    const source = '#include "n.h"\n__kernel void k(__global int *dst) { dst[0] = N; }';
    const steps = [{ kernel: 'k', global: [1], args: ['dst'] }];
    const file = writeJob(source, { buffers, steps }, { 'n.h': '#define N 1' });
    const first = async (texts = {}) =>
      (await values(await runJob(engine, { file, texts, device: DRIVERS.oclgrind }), 'dst'))[0];
    expect(await first()).toBe(1);
    writeFiles(dirname(file), { 'n.h': '#define N 2' });
    expect(await first()).toBe(2);
    expect(await first({ [join(dirname(file), 'n.h')]: '#define N 3' })).toBe(3);
  });

  test('a bare source runs with inferred arguments', async () => {
    const file = join(makeFolder({ 'a.cl': SOURCE }), 'a.cl');
    const report = await runJob(engine, { file, kernel: 'scale', device });
    const [src, dst] = [await values(report, 'src'), await values(report, 'dst')];
    const at = src.findIndex(Boolean);
    expect(dst[at]).not.toBe(0);
    expect(dst).toEqual(src.map((value) => (value * dst[at]) / src[at]));
  });

  test.each([
    ['a negative size', { steps: [{ ...scale, global: [-1] }] }, /Global size is -1/],
    ['a misspelt kernel', { steps: [{ ...scale, kernel: 'scael' }] }, /scael.*scale/],
    ['a missing argument', { steps: [{ ...scale, args: ['src', 'dst'] }] }, /"by"/],
    ['a number for a buffer', { steps: [{ ...scale, args: ['src', 1, 1] }] }, /"dst"/],
    ['a fraction for an int', { steps: [{ ...scale, args: ['src', 'dst', 0.5] }] }, /"by"/],
    ['a huge buffer', { buffers: { big: { type: 'int', shape: [2 ** 42] } } }, /at most/],
    ['a stray word in the options', { options: 'oops' }, /"oops"/],
  ])('%s is refused with its place', async (_, change, message) => {
    const { problems } = await run(SOURCE, { buffers, steps: [], ...change }, { device });
    expect(problems).toMatchObject([
      { message: expect.stringMatching(message), line: expect.any(Number) },
    ]);
  });
});
