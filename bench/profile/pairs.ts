// Kernels with one planted cause each, and the same after its cure.
import type { Cause } from '../../shared/profile/model';

interface Version {
  readonly body: string;
  /** In terms of N, the length of `a` and of `b`. */
  readonly global?: readonly string[];
  readonly local?: readonly number[];
}

interface Pair {
  readonly cause: Cause;
  readonly planted: Version;
  readonly cured: Version;
}

/** Both versions from one text, which has `planted` or `cured` in it. */
const edited = (
  cause: Cause,
  body: (part: string) => string,
  [planted, cured]: readonly [string, string],
  launch: Omit<Version, 'body'> = {},
): Pair => ({
  cause,
  planted: { body: body(planted), ...launch },
  cured: { body: body(cured), ...launch },
});

const SCALE = 'b[i] = 2 * a[i];';
const STRIDING = 'for (; i < N; i += get_global_size(0)) b[i] = 2 * a[i];';
const side = (k: number) =>
  `case ${k}: for (int k = 0; k < 64; k++) x = ${['x * x + 0.1f', 'x * 0.9f + y', 'y - x * y', 'x * y + x'][k]}; break;`;

export const PAIRS: Readonly<Record<string, Pair>> = {
  columns: edited(
    'access',
    (index) => `int x = get_global_id(0), y = get_global_id(1), n = get_global_size(0);
      b[${index}] = 2 * a[${index}];`,
    ['x * n + y', 'y * n + x'],
    { global: ['sqrt(N)', 'sqrt(N)'], local: [32, 8] },
  ),
  records: edited('access', (index) => `b[i] = 2 * a[${index}];`, ['8 * i + 3', '3 * N / 8 + i'], {
    global: ['N / 8'],
  }),
  banks: edited(
    'conflicts',
    (columns) => `__local float rows[128][${columns}];
      for (int k = 0; k < 32; k++) rows[4 * k + l / 32][l % 32] = a[(i - l) * 32 + 128 * k + l];
      barrier(CLK_LOCAL_MEM_FENCE);
      float sum = 0;
      for (int k = 0; k < 32; k++) rows[l][k] = sum += rows[l][k];
      barrier(CLK_LOCAL_MEM_FENCE);
      for (int k = 0; k < 32; k++) b[(i - l) * 32 + 128 * k + l] = rows[4 * k + l / 32][l % 32];`,
    ['32', '33'],
    { global: ['N / 32'], local: [128] },
  ),
  sides: edited(
    'divergence',
    (choice) => `float x = a[i], y = x / 2;
      switch (${choice}) {
        ${[0, 1, 2, 3].map(side).join('\n')}
      }
      b[i] = x;`,
    ['i % 4', 'i / 32 % 4'],
  ),
  histogram: {
    cause: 'atomics',
    planted: {
      body: 'for (; i < N; i += get_global_size(0)) atomic_inc(counts + (int)(a[i] * 255));',
      global: ['N / 32'],
    },
    cured: {
      body: `__local int own[256];
        own[l] = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (; i < N; i += get_global_size(0)) atomic_inc(own + (int)(a[i] * 255));
        barrier(CLK_LOCAL_MEM_FENCE);
        atomic_add(counts + l, own[l]);`,
      global: ['N / 64'],
    },
  },
  powers: edited(
    'special',
    (sum) => `float x = a[i];
      b[i] = ${sum};`,
    [
      'pow(x, 3.0f) + pow(x + 1, 5.0f) + pow(x + 2, 3.0f) + pow(x + 3, 3.0f)',
      'x * x * x + (x + 1) * (x + 1) * (x + 1) * (x + 1) * (x + 1) + (x + 2) * (x + 2) * (x + 2) + (x + 3) * (x + 3) * (x + 3)',
    ],
  ),
  digits: edited(
    'arithmetic',
    (base) => `uint rest = as_uint(a[i]), sum = 0;
      for (int k = 0; k < 8; k++) {
        sum += rest % ${base};
        rest /= ${base};
      }
      b[i] = sum;`,
    ['(ulong)base', '16'],
  ),
  small_groups: {
    cause: 'occupancy',
    planted: { body: SCALE, local: [16] },
    cured: { body: SCALE },
  },
  few_groups: {
    cause: 'work',
    planted: { body: STRIDING, global: ['2048'] },
    cured: { body: STRIDING, global: ['N / 4'] },
  },
  wide_types: edited(
    'bandwidth',
    (type) => `float8 v = convert_float8(((__global const ${type} *)a)[i]);
      float x = dot(v.lo, v.hi);
      for (int k = 0; k < 32; k++) x = ((((x * x + 0.1f) * x + 0.2f) * x + 0.3f) * x + 0.4f) * x + 0.5f;
      b[i] = x;`,
    ['float8', 'uchar8'],
    { global: ['N / 8'] },
  ),
};

const VERSIONS = Object.entries(PAIRS).flatMap(([name, { planted, cured }]) => [
  { kernel: name, ...planted },
  { kernel: `${name}_cured`, ...cured },
]);

export const PAIRS_SOURCE = VERSIONS.map(
  ({
    kernel,
    body,
  }) => `__kernel void ${kernel}(__global const float *a, __global float *b, __global int *counts, uint base) {
  int i = get_global_id(0), l = get_local_id(0);
  ${body}
}`,
).join('\n');

/** `N` is a power of 4. */
export const pairsJob = (N: number) => ({
  params: { N },
  defines: { N: '${N}' },
  buffers: {
    a: { type: 'float', shape: ['N'], init: { random: [0, 1], seed: 1 } },
    b: { type: 'float', shape: ['N'] },
    counts: { type: 'int', shape: [256] },
  },
  steps: VERSIONS.map(({ kernel, global = ['N'], local = [256] }) => ({
    kernel,
    global,
    local,
    args: ['a', 'b', 'counts', 16],
  })),
});
