import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FUNCTIONS } from '../../../shared/expression/functions';
import { BINARY, UNARY } from '../../../shared/expression/operators';
import { SCALARS } from '../../../shared/types/scalars';
import { useEngine, writeJob } from '../../../testing/engine';
import { exportAndRun, expectSameResults } from '../../../testing/export';

const { engine } = useEngine('oclgrind');

const SOURCE = `
typedef enum { SHARP, BLUR = 5 } Mode;
typedef struct { short tap[3]; float2 at; } Inner;
typedef struct { char tag; float3 where; Inner inner[2]; Mode mode; ulong id; } Probe;
typedef struct __attribute__((packed)) { char c; int errno; double d; } tight;
typedef struct { int kind; union { float real; uint bits; }; } Tagged;
__kernel void keep(__global Probe *probes, Probe probe, __global float4 *out, float3 v, ulong big,
                   __global Tagged *tagged, Tagged t, __global int *nothing, __local float2 *room) {
  probes[0] = probe;
  tagged[0] = t;
  room[1] = v.xy;
  *out = (float4)(room[1], v.z + (nothing == 0), big % 1000);
}
__kernel void sample(__read_only image2d_t src, sampler_t s, float2 at, __global float4 *out) {
  out[get_global_id(0)] = read_imagef(src, s, at);
}
__kernel void twice(__global const float *x, __global float *y) { y[get_global_id(0)] = 2 * x[get_global_id(0)]; }
__kernel void added(__global const float *x, __global float *y) { y[get_global_id(0)] = x[get_global_id(0)] + x[get_global_id(0)]; }
__kernel void thrice(__global const float *x, __global float *y) { y[get_global_id(0)] = 3 * x[get_global_id(0)]; }
`;
const of = (type, init?, length = 3) => ({ type, shape: [length], init });
const same = (job, options?) =>
  expectSameResults(engine, { file: writeJob(SOURCE, { steps: [], ...job }) }, options);

test('every type is filled and passed as in the job', async () => {
  const probe = {
    tag: -3,
    where: [1, 'K', 3],
    inner: [{ tap: 4 }, { tap: [1, 2, 3], at: 0.5 }],
    mode: 'BLUR + 1',
    id: '0xff00000000000001',
  };
  const random = Object.keys(SCALARS).map((type) => [
    `${type}s`,
    of(type, { random: [1, 100.5] }, 50),
  ]);
  await same({
    params: { K: 0.1 },
    buffers: {
      ...Object.fromEntries(random),
      probes: of('Probe', { random: [0, 100], seed: 'K' }),
      lanes: of('Probe', { expr: 'lane + 10 * i + probes[i].inner[1].at.y' }),
      filled: of('Probe', { fill: probe }),
      listed: of('Probe', { values: [probe, 2, {}] }),
      packed: of('tight', { expr: 'i - lane' }),
      tagged: of('Tagged', { values: [{ bits: 1 }, { kind: 2, real: 1.5 }, { bits: 7, kind: 1 }] }),
      rows: of('float[2]', { values: [[1, 2], 3, [4, 'K']] }),
      points: of('float3', { values: [1, 2, 3, 4, 5, 6, 'nan', '-inf', 'K'] }),
      halves: of('half', { values: [1e-7, 65519, 1e6, -0.3, 'nan', 2049] }, 6),
      wide: of('half8', { expr: 'halves[3] * lane' }),
      extremes: of('long', { values: ['-9223372036854775808', '9223372036854775807', '-K * 10'] }),
      many: of('short', { values: Array.from({ length: 99 }, (_, i) => i) }, 99),
      zeroed: of('tight', { fill: 1 }),
      out: of('float4'),
      picture: { type: 'float4', shape: [2, 4], image: {}, init: { expr: 'i' } },
      line: { type: 'uchar4', shape: [4], image: { kind: 'image1d_buffer' }, init: { expr: 'i' } },
      samples: of('float4'),
    },
    steps: [
      {
        task: 'keep',
        args: [
          'probes',
          probe,
          'out',
          [1, 2, 'K'],
          '18446744073709551615',
          'tagged',
          { bits: 9 },
          null,
          { local: 2 },
        ],
      },
      { fill: 'zeroed', value: 0, offset: 1 },
      { fill: 'points', value: [7, 8, 9], count: 1 },
      { fill: 'halves', value: 0.1, count: 1 },
      { fill: 'tagged', value: { kind: 4 }, offset: 2 },
      {
        kernel: 'sample',
        global: [2],
        args: [
          'picture',
          { normalized: true, addressing: 'repeat', filter: 'linear' },
          [1.6, 0.3],
          'samples',
        ],
      },
      { task: 'sample', args: ['picture', {}, [9, 0], 'samples'] },
    ],
  });
});

// Where a last digit may differ between libraries, what is built on it may differ by any amount.
const ROUNDED = /^(cbrt|exp|hypot|log|pow|a?(sin|cos|tan))/;
const callOf = (name, argument) =>
  `${name}(${Array.from({ length: FUNCTIONS.get(name)!.length }, (_, i) => argument(i)).join(', ')})`;

function expressions(leaves: string[], count: number): string[] {
  const { term } = fc.letrec<{ term: string }>((tie) => ({
    term: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(...leaves),
      // Bit operators are defined only on finite numbers.
      fc
        .tuple(fc.constantFrom(...leaves), fc.constantFrom(...'&|^'), fc.constantFrom(...leaves))
        .map((parts) => `(${parts.join(' ')})`),
      fc.tuple(fc.constantFrom(...Object.keys(UNARY)), tie('term')).map(([op, a]) => `${op}(${a})`),
      fc.tuple(tie('term'), tie('term'), tie('term')).map(([a, b, c]) => `(${a} ? ${b} : ${c})`),
      {
        weight: 4,
        arbitrary: fc
          .tuple(
            tie('term'),
            fc.constantFrom(
              ...Object.keys(BINARY).filter((op) => !/^(\*\*|<<|>>|[/&|^])$/.test(op)),
            ),
            tie('term'),
          )
          .map(([a, op, b]) => `(${a} ${op} ${b})`),
      },
      fc
        .tuple(tie('term'), fc.constantFrom('<< 3', '>> 1', '** 2', '/ 4', '/ N'))
        .map(([a, op]) => `((${a}) ${op})`),
      fc
        .tuple(
          fc.constantFrom(...[...FUNCTIONS.keys()].filter((name) => !ROUNDED.test(name))),
          fc.array(tie('term'), { minLength: 3, maxLength: 3 }),
        )
        .map(([name, args]) => callOf(name, (i) => args[i])),
    ),
  }));
  return fc.sample(term, { seed: 1, numRuns: count });
}

test('expressions give the numbers that the job gets', async () => {
  const given = [
    ...[...FUNCTIONS.keys()].map((name) => callOf(name, (k) => ['f[i]', 'N', '7'][k])),
    ...[
      'i * 2654435761 * 40503 % 1000',
      '(u[i] * 2654435761) & 0xffffffff',
      '1000000 * 1000000 + i',
      '1 << i + 30',
      'i ** 30',
      '2 ** -i',
    ],
    ...[
      '(i - 5) % 3',
      'floor((i - 5) / 2)',
      'N / i',
      '1 / 0',
      '(i > 2) + (i > 4)',
      '-i ** 2',
      'round(i - 4.5)',
      'u[i] - 4000000000 < 0',
      'i - 4 << 2',
      'f[i] >> -1',
    ],
    ...[
      'i < N - 1 ? f[i + 1] : -1',
      'i % 2 ? 0 : f[i / 2]',
      'max(i, 3, 5)',
      'ceilDiv(i - 4, 3)',
      'pi * M_E * FLT_EPSILON',
    ],
    ...expressions(['i', '(i - 4)', 'N', 'K', '2', '(-3)', '0.75', 'f[i]', 'c[i]'], 80),
  ];
  await same(
    {
      params: { N: 'M + 1', M: 8, K: 2.5 },
      buffers: {
        ...Object.fromEntries(given.map((expr, k) => [`e${k}`, of('double', { expr }, 9)])),
        f: of('float', { random: [-2, 2] }, 9),
        c: of('char', { random: [-100, 100] }, 9),
        u: of('uint', { random: [0, 4294967295] }, 9),
      },
    },
    { tolerance: { ulp: 4 } },
  );
});

const launch = (kernel) => ({ kernel, global: [3], args: ['x', 'y'] });

test('each form of expect passes when it holds, and fails the program when it does not', async () => {
  const listed = (type, values) => of(type, { values }, values.length);
  const cases = {
    near: [listed('float', [1, 2]), { values: [1.05, 2], atol: 0.1 }],
    scaled: [listed('double', [100, 'nan', 'inf']), { values: [101, 'nan', 'inf'], rtol: 0.01 }],
    steps: [listed('float', [1, -1e-45]), { values: [1.0000002, 1e-45], ulp: 2 }],
    counted: [listed('int', [-1, 3]), { fill: 1, ulp: 2 }],
    rounded: [listed('float', [0.1, 0.2]), { file: 'tenths.csv', ulp: 1 }],
    far: [
      listed('float', [1, 2]),
      { values: [1, 2.5], atol: 0.1 },
      '1 of 2 values. The first is far[1]: got 2',
    ],
    stepped: [listed('half', [1]), { fill: 1.003, ulp: 2 }, '1 of 1'],
    endless: [listed('double', [1, 'nan']), { values: ['inf', 1], rtol: 1 }, '2 of 2'],
    last: [
      listed('ulong', ['18446744073709551615']),
      { fill: '18446744073709551614' },
      '1 of 1 values. The first is last[0]: got 18446744073709551615, expected 18446744073709551614.',
    ],
    signed: [listed('long', ['-9007199254740993']), { fill: '-9007199254740992' }, '1 of 1'],
    part: [
      of('Probe'),
      { expr: 'i == 2 && lane == 5' },
      '1 of 48 values. The first is part[2], lane 5: got 0, expected 1.',
    ],
    filed: [listed('float', [0.1, 0.3]), { file: 'tenths.csv', ulp: 1 }, '1 of 2'],
    y: [of('float'), { reference: 'added' }],
    z: [of('float'), { reference: { ...launch('thrice'), args: ['x', 'z'] } }, '3 of 3'],
  };
  const column = (k) =>
    Object.fromEntries(Object.entries(cases).map(([name, row]) => [name, row[k]]));
  const buffers = { x: of('float', { expr: 'i + 1' }), ...column(0) };
  const file = writeJob(
    SOURCE,
    { buffers, steps: [launch('twice')], expect: column(1) },
    { 'tenths.csv': '0.1\n0.2\n' },
  );
  for (const { status, stdout, stderr } of await exportAndRun(engine, { file })) {
    expect(status).toBe(1);
    for (const [name, miss] of Object.entries(column(2))) {
      if (miss) expect(stderr).toContain(`${name} is not as expected in ${miss}`);
      else expect(stdout).toContain(`\n${name} is as expected.`);
    }
  }
});
