import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ALL_DRIVERS, DRIVERS } from '../../testing/drivers';
import { useEngine } from '../../testing/engine';
import { makeFolder } from '../../testing/folders';
import { runJob } from '..';

const { engine, run, values } = useEngine(...ALL_DRIVERS);

const SOURCE = `
__kernel void invert(__read_only image2d_t src, __write_only image2d_t dst, sampler_t s) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imageui(dst, at, 255 - read_imageui(src, s, at));
}
__kernel void sample(__read_only image2d_t src, sampler_t s, float2 at, __global float4 *out) {
  *out = read_imagef(src, s, at);
}
__kernel void kinds(__read_only image1d_t line, __read_only image3d_t box,
                    __read_only image1d_array_t lines, __read_only image2d_array_t sheets,
                    sampler_t s, __global float *out) {
  out[0] = read_imagef(line, s, 2).x;
  out[1] = read_imagef(box, s, (int4)(1, 2, 1, 0)).x;
  out[2] = read_imagef(lines, s, (int2)(3, 1)).x;
  out[3] = read_imagef(sheets, s, (int4)(2, 1, 1, 0)).x;
}`;

const counting = (shape, image = {}) => ({ type: 'float4', shape, image, init: { expr: 'i' } });
const out = { type: 'float4', shape: [1] };
const launcher =
  (device) =>
  (kernel, buffers, args, global = [1]) =>
    run(SOURCE, { buffers, steps: [{ kernel, global, args }] }, { device });

describe.each(ALL_DRIVERS)('on %s', (driver) => {
  const launch = launcher(DRIVERS[driver]);

  test('an image is read and written', async () => {
    const dst = { type: 'uchar4', shape: [2, 3], image: { channel: 'UNSIGNED_INT8' } };
    const src = { ...dst, init: { expr: '4 * i + lane' } };
    const report = await launch('invert', { src, dst }, ['src', 'dst', {}], [3, 2]);
    expect(report.problems).toEqual([]);
    expect(await values(report, 'dst')).toEqual(Array.from({ length: 24 }, (_, i) => 255 - i));
  });

  test.each([
    [{}, [9, 0], 3],
    [{ addressing: 'clamp' }, [9, 0], 0],
    [{ filter: 'linear' }, [2, 0.5], 1.5],
    [{ normalized: true, addressing: 'repeat' }, [1.625, 0.25], 2],
  ])('the sampler %j at %j reads %d', async (sampler, at, expected) => {
    const buffers = { src: counting([2, 4]), out };
    const report = await launch('sample', buffers, ['src', sampler, at, 'out']);
    expect((await values(report, 'out'))[0]).toBeCloseTo(expected, 2);
  });

  test('the shape of each kind is row-major', async () => {
    const buffers = {
      line: counting([4]),
      box: counting([2, 3, 4]),
      lines: counting([2, 4], { kind: 'image1d_array' }),
      sheets: counting([2, 3, 4], { kind: 'image2d_array' }),
      out,
    };
    const report = await launch('kinds', buffers, ['line', 'box', 'lines', 'sheets', {}, 'out']);
    expect(await values(report, 'out')).toEqual([2, 21, 7, 18]);
  });

  test.each(['invert', 'sample', 'kinds'])('%s runs with no job', async (kernel) => {
    const file = join(makeFolder({ 'k.cl': SOURCE }), 'k.cl');
    const report = await runJob(engine, { file, kernel, guards: false, device: DRIVERS[driver] });
    expect(report.problems).toEqual([]);
    const written = await values(report, kernel === 'invert' ? 'dst' : 'out');
    expect(written[0]).toBeGreaterThan(0);
  });
});

describe('on PoCL', () => {
  const sample = (src, sampler = {}, target = 'out') =>
    launcher(DRIVERS.pocl)('sample', { src, out }, ['src', sampler, [0, 0], target]);
  const pixel = { type: 'uchar4', shape: [1, 1], image: {} };

  test('bytes are normalised by default, and the order is kept', async () => {
    const src = { ...pixel, image: { order: 'BGRA' }, init: { fill: [255, 0, 0, 255] } };
    expect(await values(await sample(src), 'out')).toEqual([0, 0, 1, 1]);
  });

  test.each([
    [{ ...pixel, image: undefined }, {}, /a plain buffer. It needs "image"/],
    [{ ...pixel, shape: [4] }, {}, /which is an image1d/],
    [{ ...pixel, image: { kind: 'image3d' } }, {}, /\[depth, height, width\], but this one/],
    [{ ...pixel, type: 'uchar3' }, {}, /A pixel can't be uchar3/],
    [{ ...pixel, image: { channel: 'FLOAT' } }, {}, /RGBA FLOAT is a float4, but the type/],
    [{ ...pixel, image: { order: 'sBGRA' } }, {}, /no image2d of sBGRA.*For uchar4 it has .*RGBA/],
    [{ ...pixel, shape: [1, 2 ** 20] }, {}, /for its width, but .* allows at most/],
    [{ ...pixel, image: { channel: 'UNSIGNED_INT8' } }, {}, /read_imagef, whose result is undef/],
    [pixel, { filter: 'cubic' }, /"filter" \(nearest, linear\)/],
    [pixel, { addressing: 'repeat' }, /only with "normalized": true/],
  ])('%j with %j is explained', async (src, sampler, message) => {
    const { problems } = await sample(src, sampler);
    expect(problems.map((problem) => problem.message)).toEqual([expect.stringMatching(message)]);
  });

  test('an image is no pointer', async () => {
    const { problems } = await sample(pixel, {}, 'src');
    expect(problems[0]!.message).toMatch(/"out" \(float4\*\) is a pointer, but src is an image/);
  });
});

test('typedefs of images and samplers work, and are refused where the driver would misread them', async () => {
  const source = `
    typedef __read_only image2d_t Picture;
    typedef sampler_t Sampler;
    float4 at(Picture from, Sampler s) { return convert_float4(read_imageui(from, s, (int2)(1, 0))); }
    __kernel void k(Picture src, Sampler s, __global float4 *out) { *out = at(src, s); }`;
  const buffers = { src: { ...counting([1, 2]), type: 'uint4' }, out };
  const job = { buffers, steps: [{ kernel: 'k', global: [1], args: ['src', {}, 'out'] }] };
  const simulated = await run(source, job, { device: DRIVERS.oclgrind });
  expect(simulated.build!.kernels[0]!.args[0]).toMatchObject({ kind: 'image', imageSuffix: 'ui' });
  expect(await values(simulated, 'out')).toEqual([1, 1, 1, 1]);
  const { problems } = await run(source, job, { device: DRIVERS.pocl });
  expect(problems[0]!.message).toMatch(/typedef Picture, which this version of PoCL mishandles/);
});
