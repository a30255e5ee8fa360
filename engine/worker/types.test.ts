import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { layoutRows, paddingBytes } from '../../shared/types/rows';
import { ALL_DRIVERS, DRIVERS } from '../../testing/drivers';
import { useEngine } from '../../testing/engine';
import { makeFolder } from '../../testing/folders';
import { runJob } from '..';

const { engine, run, values } = useEngine(...ALL_DRIVERS);

const HEADER = `
#ifndef SHAPES_H
#define SHAPES_H
#define CAT_(a, b) a##b
#define CAT(a, b) CAT_(a, b)
#define PAIR(T) typedef struct { T first, second; } CAT(T, _pair);
typedef struct Node Node;
struct Node { char tag; short_t taps[2][3]; struct { real w; uchar3 rgb; } inner[2]; };
#endif`;

const SOURCE = `
typedef unsigned short int short_t;
#include "shapes.h"
#include "shapes.h"
PAIR(real)
typedef struct { int tag; float3 where; float weight; } Probe;
typedef enum { SHARP = -1, BLUR = 4, EDGE } Mode;
typedef struct __attribute__((packed)) { char c; int i; } Packed;
typedef struct { char c; int i __attribute__((aligned(32))); } Aligned;
typedef union { uchar low; uint bits; float number; } Word;
typedef struct { signed char s; bool flag; union { struct { int x, y; }; int both[2]; }; } Mixed;
typedef __global int *Ints;
struct OnlyInJob { char a; long b; };
typedef struct {
#if __OPENCL_VERSION__ < 100 // The branch that a reader of the text would guess.
  float never;
#else
  int actual;
#endif
} Chosen;
#define tag 7

#define SCALE(T) __kernel void scale_##T(__global T *data, T by) { data[get_global_id(0)] *= by; }
SCALE(long)
__kernel void take_x(__global const float3 *points, __global float *out) {
  out[get_global_id(0)] = points[get_global_id(0)].x;
}
__kernel void weights(__global const Probe *probes, __global float *out) {
  out[get_global_id(0)] = probes[get_global_id(0)].weight;
}
__kernel void echo(__global float *out, float factor) { out[0] = factor; }
__kernel void by_value(__global float *out, Probe p, float3 v, Mode mode, Word word, float_pair pair) {
  out[0] = p.where.z; out[1] = p.weight; out[2] = v.z; out[3] = mode; out[4] = word.number;
  out[5] = pair.second;
}
__kernel void nested(Ints out, __global Node *nodes, __constant Packed *packed,
                     __global Aligned *aligned, __global Mixed *mixed, __global Chosen *chosen,
                     __local Probe *tile) {
  tile[1].weight = 8;
  out[0] = nodes[1].taps[1][2]; out[1] = nodes[1].inner[1].rgb.z; out[2] = packed[1].i;
  out[3] = aligned[1].i; out[4] = mixed[1].y + mixed[1].s; out[5] = chosen[1].actual;
  out[6] = tile[1].weight;
}
typedef half stored;
__kernel void halves(__global stored *data) { vstore_half(2 * vload_half(1, data), 0, data); }
`;

const floats = (length) => ({ type: 'float', shape: [length] });
const two = (type, second) => ({ type, shape: [2], init: { values: [{}, second] } });
const launcher =
  (device) =>
  (kernel, buffers, args, global = 1) =>
    run(
      SOURCE,
      { options: '-Dreal=float', buffers, steps: [{ kernel, global: [global], args }] },
      { device },
      { 'shapes.h': HEADER },
    );

describe.each(ALL_DRIVERS)('on %s', (driver) => {
  const launch = launcher(DRIVERS[driver]);

  test('a float3 is given as three numbers, and takes 16 bytes', async () => {
    const points = { type: 'float3', shape: [4], init: { values: [...Array(12).keys()] } };
    const report = await launch('take_x', { points, out: floats(4) }, ['points', 'out'], 4);
    expect(await values(report, 'out')).toEqual([0, 3, 6, 9]);
  });

  test('a struct is padded as the device pads it', async () => {
    const probes = { type: 'Probe', shape: [3], init: { fill: { weight: 9 } } };
    const report = await launch('weights', { probes, out: floats(3) }, ['probes', 'out'], 3);
    expect(await values(report, 'out')).toEqual([9, 9, 9]);
    const { type } = report.buffers[0]!;
    expect([type.size, paddingBytes(type)]).toEqual([48, 28]);
    expect(
      layoutRows(type).map((row) => `${row.name || row.kind} ${row.offset}+${row.size}`),
    ).toEqual([
      'tag 0+4',
      'padding 4+12',
      'where 16+16',
      'padding 28+4',
      'weight 32+4',
      'padding 36+12',
    ]);
  });

  test('structs, vectors, enums and unions pass by value', async () => {
    const args = [
      'out',
      { where: [1, 2, 3], weight: 9 },
      [4, 5, 6],
      'EDGE',
      { number: 0.5 },
      { second: 7 },
    ];
    const report = await launch('by_value', { out: { type: 'real', shape: [6] } }, args);
    expect(report.problems).toEqual([]);
    expect(await values(report, 'out')).toEqual([3, 9, 6, 5, 0.5, 7]);
  });

  test('nested, packed, aligned and conditional structs pass by pointer', async () => {
    const buffers = {
      out: { type: 'int', shape: [7] },
      nodes: two('Node', { taps: [0, [0, 0, 65535]], inner: [0, { rgb: [0, 0, 200] }] }),
      packed: two('Packed', { i: 3 }),
      aligned: two('Aligned', { i: 4 }),
      mixed: two('Mixed', { both: [0, 6], s: -1 }),
      chosen: two('Chosen', { actual: 6 }),
    };
    const report = await launch('nested', buffers, [...Object.keys(buffers), { local: 2 }]);
    expect(report.problems).toEqual([]);
    expect(await values(report, 'out')).toEqual([65535, 200, 3, 4, 5, 6, 8]);
    expect(report.buffers.slice(2, 4).map(({ type }) => type.size)).toEqual([5, 64]);
  });

  test("a macro's kernel keeps all 64 bits", async () => {
    const data = { type: 'long', shape: [1], init: { fill: -1 } };
    const report = await launch('scale_long', { data }, ['data', '9007199254740993']);
    expect(await values(report, 'data')).toEqual([-9007199254740993n]);
  });

  test('half is stored on a device that cannot compute with it', async () => {
    const data = { type: 'stored', shape: [2], init: { values: [0, 0.375] } };
    expect(await values(await launch('halves', { data }, ['data']), 'data')).toEqual([0.75, 0.375]);
  });
});

describe('mistakes', () => {
  const launch = launcher(DRIVERS.oclgrind);
  const out = floats(6);

  test('a whole number for a float is converted', async () => {
    expect((await values(await launch('echo', { out }, ['out', 2]), 'out'))[0]).toBe(2);
  });

  test('a type that no kernel takes is found, with or without its keyword', async () => {
    const buffers = { out, a: two('struct OnlyInJob', { b: 5 }), b: two('OnlyInJob', { a: 1 }) };
    const report = await launch('echo', buffers, ['out', 2]);
    expect(await values(report, 'a')).toEqual([0, 0n, 0, 5n]);
    expect(report.buffers[2]!.type.size).toBe(16);
  });

  const byValue = (changes) => Object.assign(['out', 0, 0, 0, 0, 0], changes);
  test.each([
    ['echo', { out }, ['out', 'out'], /"factor" \(float\) is passed by value/],
    ['echo', { out }, [2, 2], /"out" \(float\*\) takes the name of a buffer/],
    [
      'echo',
      { out: { ...out, type: 'Prob' } },
      ['out', 2],
      /"Prob" is not .* Did you mean .?Probe/,
    ],
    ['echo', { out: { ...out, type: 'int); x' } }, ['out', 2], /is not a scalar or vector type/],
    ['by_value', { out }, byValue({ 1: { wieght: 1 } }), /no field "wieght".*weight/],
    ['by_value', { out }, byValue({ 3: 'BLURR' }), /"mode".*BLURR.*BLUR\b/],
    ['by_value', { out }, byValue({ 4: { bits: 1, low: 1 } }), /"bits" and "low" share/],
    [
      'take_x',
      { out: { ...out, init: { fill: 1 } } },
      ['out', 'out'],
      /steps 16 bytes an element, of which 4 are padding/,
    ],
  ])('%s %j %j', async (kernel, buffers, args, message) => {
    const { problems } = await launch(kernel, buffers, args);
    expect(problems.map((problem) => problem.message)).toEqual([expect.stringMatching(message)]);
  });
});

describe('a bare kernel', () => {
  const runBare = (source) => {
    const file = join(makeFolder({ 'k.cl': source }), 'k.cl');
    return runJob(engine, { file, device: DRIVERS.oclgrind });
  };
  const source = (fields, statement) => `
    typedef enum { ADD = 2, MUL } Op;
    typedef struct { ${fields} } Settings;
    typedef struct { float4 at; float mass; } Body;
    __kernel void k(__constant Settings *s, Op op, __global Body *bodies, __global int *out) {
      int i = get_global_id(0);
      if (i < s->count && bodies[i * s->channels].mass < 1) ${statement};
    }`;

  test('gets defaults for structs and enums, and follows edits', async () => {
    const first = await runBare(source('int count, channels;', 'out[i] = op'));
    expect(first.problems).toEqual([]);
    expect(new Set(await values(first, 'out'))).toEqual(new Set([2]));
    expect(first.buffers[1]!.length).toBe(4 * first.buffers[2]!.length);

    const edited = await runBare(source('int count, channels;', 'out[i] = s->channels'));
    expect(new Set(await values(edited, 'out'))).toEqual(new Set([4]));
    const widened = await runBare(source('long count, channels;', 'out[i] = s->channels'));
    expect(new Set(await values(widened, 'out'))).toEqual(new Set([4]));
    expect([first, widened].map(({ buffers }) => buffers[0]!.type.size)).toEqual([8, 16]);
  });
});
