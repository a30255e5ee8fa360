import { describe, expect, test } from 'vitest';
import { clwbJson } from '../../../testing/clwb';
import { ALL_DRIVERS, DRIVERS } from '../../../testing/drivers';
import { useEngine, writeJob } from '../../../testing/engine';
import { exampleRequest, EXAMPLES } from '../../../testing/examples';
import { runJob } from '../..';

const { engine, run: runOn, values } = useEngine(...ALL_DRIVERS);

const SOURCE = `
#define I ((int)get_global_id(0))
__kernel void put(__global int *dst, int from, int step, int value) { dst[from + I * step] = value; }
__kernel void add(__global int *dst, int from) { dst[from + I] += 1; }
__kernel void copy(__global float *src, __global float *dst) { dst[I] = src[I]; }
__kernel void scale(__global float *x) { x[I] *= 2; }
__kernel void ratio(__global const float *a, __global float *dst, float b) { dst[I] = a[I] / b; }
__kernel void say(__global int *dst) { dst[I] = 0; printf("once"); }
__kernel void paint(__write_only image2d_t image) { write_imagef(image, (int2)(I, 0), (float4)(0)); }
`;
const text = (pattern) => expect.stringMatching(pattern);
const array = (type, length, init?) => ({ type, shape: [length], init });
const launch = (kernel, global, ...args) => ({ kernel, global: [global], args });
const run = (buffers, steps, request = {}, more = {}) =>
  runOn(SOURCE, { buffers, steps, ...more }, { device: DRIVERS.pocl, ...request });
const messages = async (...job: Parameters<typeof run>) =>
  (await run(...job)).problems.map(({ message }) => message);

const dst = array('int', 100, { fill: 1 });

describe.each(ALL_DRIVERS)('guard bands on %s', (driver) => {
  const request = { device: DRIVERS[driver] };

  test.each([
    [[3, -2, 1], '2 elements before the start of dst, which has 100: indices -2 to -1.'],
    [[1, 150, 1], '1 element past the end of dst, which has 100: index 150, as far as 51 outside.'],
    [
      [3, 98, 4],
      '2 elements past the end of dst, which has 100: among indices 102 to 106, as far as 7 outside.',
    ],
  ])('%j', async ([items, from, step], message) => {
    const steps = [launch('put', items, 'dst', from, step, 0)];
    expect(await messages({ dst }, steps, request)).toEqual([`Kernel put wrote ${message}`]);
  });

  test('see a copy from one band to another, and a value changed in place', async () => {
    const buffers = { a: array('float', 10, { fill: 1 }), b: array('float', 10) };
    expect(await messages(buffers, [launch('copy', 16, 'a', 'b')], request)).toEqual([
      text(/6 elements past the end of b/),
    ]);
    expect(await messages(buffers, [launch('scale', 16, 'a')], request)).toEqual([
      text(/6 elements past the end of a/),
    ]);
  });

  test('name the step among several, in a late pass, under the name that it had then', async () => {
    const body = [
      launch('put', 100, 'a', 0, 1, 1),
      launch('add', 96, 'b', 't'),
      { swap: ['a', 'b'] },
    ];
    const { problems } = await run(
      { a: dst, b: dst },
      [{ repeat: 6, as: 't', steps: body }],
      request,
    );
    expect(problems).toMatchObject([
      { path: ['steps', 0, 'steps', 1], overrun: { kernel: 'add', buffer: 'b', distance: 1 } },
    ]);
  });
});

test('writes that fill a whole band are a least figure', async () => {
  const steps = [launch('put', 2 ** 14 + 100, 'dst', 0, 1, 0)];
  expect(await messages({ dst }, steps)).toEqual([text(/at least 16,384 elements past/)]);
});

test('guards leave the timeline as it is, and can be switched off', async () => {
  const file = writeJob(SOURCE, {
    buffers: { dst: array('int', 101) },
    steps: [launch('put', 1, 'dst', 101, 1, 7)],
  });
  const args = ['run', file, '--device', DRIVERS.pocl];
  const [on, off] = [await clwbJson(args), await clwbJson([...args, '--no-guards'])];
  expect(on).toMatchObject({ exit: 1, problems: [{ kind: 'out-of-bounds' }] });
  expect(off).toMatchObject({ exit: 0, problems: [] });
  const commands = ({ events }) => events.map(({ type, label, bytes }) => [type, label, bytes]);
  expect(commands(on)).toEqual(commands(off));
});

test('a buffer that leaves no room for bands still runs', async () => {
  const request = { device: DRIVERS.oclgrind };
  const { device } = await run({}, [], request);
  const big = { ...array('char', device.maxAllocation), upload: false };
  expect(await messages({ big }, [], request)).toEqual([]);
});

test.each([-100_000, 100_000])(
  'the simulator gives the true index of a write at %i',
  async (index) => {
    const request = { device: DRIVERS.oclgrind };
    const found = await messages(
      { out: array('int', 4) },
      [launch('put', 1, 'out', index, 1, 7)],
      request,
    );
    expect(found).toContainEqual(expect.stringContaining(`[${index}]`));
  },
);

describe('outputs', () => {
  const out = array('int', 100);

  test.each([
    [
      [50, 0, 1, 7],
      /^out was only partly written. Kernel put left out 50 of its 100 elements, all from out\[50\]/,
    ],
    [[50, 0, 2, 7], /left out 50 of its 100 elements, the first being out\[1\]/],
    [[99, 0, 1, 0], /left out 1 of its 100 elements, which is out\[99\]/],
  ])('partly written: %j', async ([items, ...args], message) => {
    const report = await run({ out }, [launch('put', items, 'out', ...args)]);
    expect(report).toMatchObject({
      status: 'ok',
      problems: [{ severity: 'warning', message: text(message) }],
    });
    expect((await values(report, 'out'))[99]).toBe(0);
  });

  test('never written', async () => {
    expect(await messages({ out }, [launch('put', 0, 'out', 0, 1, 7)])).toEqual([
      text(/Global size is 0/),
      text(/^out was never written/),
    ]);
  });

  test('an image that is partly written', async () => {
    const image = { type: 'uchar4', shape: [2, 4], image: {} };
    expect(await messages({ image }, [launch('paint', 4, 'image')])).toEqual([
      text(/4 of its 8 elements, all from image\[1\]\[0\]/),
    ]);
  });

  test('zeros that a kernel wrote are no warning, and it prints once', async () => {
    expect(await run({ out: array('int', 1) }, [launch('say', 1, 'out')])).toMatchObject({
      problems: [],
      printf: 'once',
    });
  });

  test('no warning for counters, inputs, an init or a met expectation', async () => {
    expect(await messages({ out }, [launch('add', 5, 'out', 20)])).toEqual([]);
    const floats = { a: array('float', 4), b: array('float', 4) };
    expect(await messages(floats, [launch('copy', 4, 'a', 'b')])).toEqual([]);
    const half = [launch('put', 50, 'out', 0, 1, 1)];
    expect(await messages({ out: array('int', 100, { fill: 0 }) }, half)).toEqual([]);
    expect(await messages({ out }, half, {}, { expect: { out: { expr: 'i < 50' } } })).toEqual([]);
  });

  test('of a run too large to repeat, only what its zeros show is said', async () => {
    const big = array('int', 2 ** 24);
    expect(await messages({ big }, [launch('put', 1000, 'big', 0, 1, 7)])).toEqual([
      text(/looks only partly written.*from big\[1000\]/),
    ]);
    expect(await messages({ big }, [launch('put', 1000, 'big', 0, 1, 0)])).toEqual([
      text(/still all zeros/),
    ]);
  });

  // After 256 MiB of scans on the host, a worker scans on the device.
  test.each(['float', 'double'])(
    'a large buffer of %s is scanned to its last element',
    async (type) => {
      const source = `__kernel void mark(__global ${type} *x, int at) { x[at] = -INFINITY; }`;
      const length = 2 ** 28 / (type === 'float' ? 4 : 8) + 3;
      const job = {
        buffers: { x: array(type, length, { fill: 3e38 }) },
        steps: [launch('mark', 1, 'x', length - 1)],
      };
      const { problems } = await runOn(source, job, { device: DRIVERS.pocl });
      expect(problems).toMatchObject([{ element: { buffer: 'x', index: length - 1 } }]);
    },
  );

  test('NaN and Inf are counted if the run made them', async () => {
    const ratio = (list, b) =>
      messages({ a: array('float', 4, { values: list }), q: array('float', 4) }, [
        launch('ratio', 4, 'a', 'q', b),
      ]);
    expect(await ratio([1, 0, 0, -1], 0)).toEqual([
      'q holds 2 NaN values after the run, the first at q[1]. The inputs had none.',
      'q holds 2 Inf values after the run, the first at q[0]. The inputs had none.',
    ]);
    expect(await ratio([1, 'nan', 'inf', 2], 2)).toEqual([]);
    expect(await ratio([1, 2, 3, 4], 'nan')).toEqual([]);
  });
});

test.each(EXAMPLES)('the %s example gives no warning on rusticl', async (name) => {
  const request = { ...exampleRequest(name), device: DRIVERS.rusticl };
  expect((await runJob(engine, request)).problems).toEqual([]);
});
