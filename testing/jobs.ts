/** A kernel `k` whose body has `out` and its own index `i`, from line 3 on. */
export const kernel = (body: string): string =>
  `kernel void k(global volatile int *out) {\n  int i = get_global_id(0);\n  ${body}\n}\n`;

export const GOOD = kernel('out[i] = 4200 + i;');
export const ENDLESS = kernel('for (;;) out[i] = 1;');

/** Launches that kernel, from k.cl. */
export const JOB = {
  version: 1,
  sources: ['k.cl'],
  buffers: { out: { type: 'int', shape: [4] } },
  steps: [{ kernel: 'k', global: [4], args: ['out'] }],
};

/** k.cl and its job, with changes to the job. */
export const filesOf = (source: string, changes = {}) => ({
  'k.cl': source,
  'k.clwb.json': { ...JOB, ...changes },
});

/** k.cl and a job that tunes its two arguments, A and B, over that many values each. All are correct. */
export function tunedArguments(countA: number, countB: number) {
  const [A, B] = [countA, countB].map((length) => Array.from({ length }, (_, i) => i));
  return filesOf('kernel void k(global int *out, int a, int b) { out[get_global_id(0)] = 7; }', {
    params: { A: 0, B: 0 },
    steps: [{ kernel: 'k', global: [4], args: ['out', 'A', 'B'] }],
    tune: { params: { A, B } },
  });
}

/** spin.cl. Of its six configurations two are correct, two wrong, and two do not build. */
export const TUNABLE = `__kernel void spin(__global float *x) {
#if MODE == 1
#error no such mode
#endif
  float sum = 0;
  for (int k = 0; k < WORK; k++) sum = sin(sum + k + x[get_global_id(0)]);
  x[get_global_id(0)] = sum > 9 ? sum : MODE;
}
`;
export const TUNABLE_JOB = `{
  "version": 1,
  "sources": ["spin.cl"],
  "device": "platform:portable",
  "params": {
    "WORK": 4000, // slow on purpose
    "MODE": 0
  },
  "defines": { "WORK": "\${WORK}", "MODE": "\${MODE}" },
  "buffers": { "x": { "type": "float", "shape": [256] } },
  "steps": [{ "kernel": "spin", "global": [256], "args": ["x"] }],
  "expect": { "x": { "fill": 0 } },
  "tune": { "params": { "WORK": [1, 4000], "MODE": [0, 1, 2] } }
}
`;

/** pair.cl */
export const PAIR_SOURCE = `// Two queues, one waiting for the other.
__kernel void twice(__global int *x, int n) { x[get_global_id(0)] *= n; }
__kernel void spin(__global volatile int *x, int n) { for (int i = 0; i < n; i++) x[0]++; }
`;

export const pairJob = (steps: object[]) =>
  JSON.stringify(
    {
      version: 1,
      sources: ['pair.cl'],
      device: 'platform:portable',
      params: { N: 2 },
      queues: { compute: {} },
      buffers: { x: { type: 'int', shape: [60] } },
      steps,
    },
    null,
    2,
  );

const twice = { kernel: 'twice', global: [60], local: [3], args: ['x', 'N'], bytes: 480 };
export const PAIR = pairJob([
  { fill: 'x', value: 3, id: 'filled' },
  { repeat: 5, steps: [{ ...twice, queue: 'compute', after: ['filled'] }] },
]);

/** k.cl, with a struct, an image and a sampler among its arguments. */
export const KNOBS = `
typedef struct { char flag; int bias; } Knobs;
kernel void twice(global int *v) { v[get_global_id(0)] *= 2; }
kernel void add(global int *v, Knobs knobs) { v[get_global_id(0)] += knobs.bias; }
kernel void peek(read_only image2d_t picture, sampler_t how, global int *v) {
  v[get_global_id(0)] = 1000 * read_imagef(picture, how, (int2)(-1, 0)).x + 7000;
}`;

export const KNOBS_JOB = `{
  "version": 1,
  "sources": ["k.cl"],
  "params": { "N": 4 },
  "buffers": {
    "v": { "type": "int", "shape": ["N"], "init": { "fill": 1000 } }
  },
  "steps": [
    // Doubles it.
    { "kernel": "twice", "global": ["N"], "args": { "v": "v" } } // no local size
  ]
}
`;

/** fill.cl: a wave with NaN and Inf, a matrix, an image and a cube. */
export const FILL = `
__kernel void fill(__global float *wave, __global float *field, __global uchar4 *photo,
                   __global int *cube, int bump) {
  int i = get_global_id(0);
  wave[i] = i == 70000 || i == 90000 ? NAN : i == 5 ? INFINITY : i == 777 ? 9 : sin(i / 9000.0f);
  field[i] += i / 400 + (i == 200 * 400 + 300 ? bump : 0);
  photo[i] = (uchar4)(i % 400 < 200 ? 255 : 0, 128, i / 400 < 150 ? 0 : 255, 0);
  cube[i] = i;
}
`;

export const fillJob = (bump: number, more = {}) =>
  JSON.stringify({
    version: 1,
    sources: ['fill.cl'],
    device: 'platform:portable',
    buffers: {
      wave: { type: 'float', shape: [120_000] },
      field: { type: 'float', shape: [300, 400], init: { fill: 10 } },
      photo: { type: 'uchar4', shape: [300, 400] },
      cube: { type: 'int', shape: [3, 100, 400] },
    },
    steps: [{ kernel: 'fill', global: [120_000], args: ['wave', 'field', 'photo', 'cube', bump] }],
    ...more,
  });
