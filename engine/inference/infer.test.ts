import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { printInline } from '../../shared/job/print';
import { resolveParams } from '../../shared/job/params';
import { applyJobEdits, formatJob } from '../../shared/job/edit';
import { useFrontEnd } from '../../testing/analysis';
import { buildOf } from '../../testing/builds';
import { findContradictions } from './contradictions';
import { inferFromBody } from './infer';

const { analyse } = useFrontEnd();

async function subjectOf(source) {
  const analysis = await analyse(source);
  const plain = source
    .replace(/__|restrict /g, '')
    .replace(/const global|constant/g, 'global const');
  const { kernels, device } = buildOf(plain);
  return { analysis, node: analysis.kernels[0], kernel: kernels[0], device, pause: async () => {} };
}

const fixture = (name) =>
  readFileSync(`${import.meta.dirname}/fixtures/kernels/${name}.cl`, 'utf8');

/** The job on one line, as `params {N: 8}; global [N]; x [N] random`. */
async function guess(source) {
  const { job, guesses, faults } = await inferFromBody(await subjectOf(source));
  const { global, local, offset, args } = job.steps[0];
  const say = (value) => printInline(value).replaceAll('"', '');
  const parts = Object.entries({ params: job.params, global, local, offset, ...args }).flatMap(
    ([name, value]) => {
      const buffer = job.buffers[name];
      const contents = buffer?.init?.expr ?? buffer?.init?.random;
      return value === undefined
        ? []
        : `${name} ${say(buffer?.shape ?? value)}${contents ? ` of ${say(contents)}` : ''}`;
    },
  );
  expect(guesses.filter(({ reason }) => !reason)).toEqual([]);
  return { text: `${parts.join('; ')};`, faults: faults.map(({ kind }) => kind) };
}

test.each([
  [
    'gemm-tiled',
    ['M: 128, N: 256, K: 64, WG: 16', 'C [M, N]', 'A [M, K]', 'B [K, N]', 'As { local: 256 }'],
  ],
  ['gemm-registers', ['global [M, N / 8]; local [32, 4]', 'A [K, M]', 'B [N, K]']],
  [
    'pitched-threshold',
    [
      'global [W, ceil(H / 4)]',
      'srcptr [H, 4 * W]',
      'src_step 4 * W; src_offset 0',
      'rows H; cols W',
    ],
  ],
  ['pitched-halve', ['src_step 32 * W; src_rows 2 * H', 'dst_step 16 * W']],
  ['csr-scalar', ['val [4 * N]', 'cols [4 * N] of [0, N]', 'rowDelimiters [N + 1] of 4 * i']],
  ['stencil-halo-tile', ['local [16, 8]', 'u [H + 2, W + 2]']],
  ['stencil-3d', ['global [W, H, D]', 'A0 [D, H, W]']],
  ['transpose-padded', ['global [W, H / 4]; local [32, 8]', 'odata [W, H]']],
  ['convolve-valid', ['inWidth W + filterWidth - 1', 'filter [filterWidth, filterWidth]']],
  ['reduce-unrolled', ['WG: 256', 'm [N, cols]', 'sums [N];']],
  ['row-blur-local', ['global [roundUp(W, WG), roundUp(H, WG)]', 'out [H, W]']],
  ['find-roots', ['parent [N] of floor(i / 2)']],
  ['kmeans-assign', ['clusters [nclusters, nfeatures]', 'sizes [nclusters];']],
])('%s', async (name, parts) => {
  const { text, faults } = await guess(fixture(name));
  for (const part of parts) expect(text).toContain(part);
  expect(faults).toEqual([]);
});

const kernel = (args, body) => `kernel void k(${args}) { int i = get_global_id(0);\n${body} }`;

test.each([
  ['a sum with no atomic', kernel('global const int *x, global int *sum', 'sum[0] += x[i];')],
  ['a count with no atomic', kernel('global const int *x, global int *bins', 'bins[x[i]]++;')],
  ['a stencil in place', kernel('global float *x, int n', 'if (i + 1 < n) x[i] += x[i + 1];')],
  [
    'a missing barrier',
    kernel(
      'global float *x, local float *t',
      'int l = get_local_id(0); t[l] = x[i]; x[i] = t[get_local_size(0) - 1 - l];',
    ),
  ],
])('no guess hides %s', async (_, source) => {
  expect((await guess(source)).faults).toContain('race');
});

test('a loop that never ends, and a jump, still give a job', async () => {
  const source = kernel(
    'global int *x',
    'again: x[i]++; if (x[i] < 9) goto again; for (;;) x[i]++;',
  );
  expect((await guess(source)).text).toContain('global [N]; x [N]');
});

const PITCHED = kernel(
  'global const float *src, global float *dst, int pitch, int rows, int cols',
  'int y = get_global_id(1);\nif (i < cols && y < rows) dst[y * pitch + i] = src[y * pitch + i];',
);
const STEP = ['steps', 0];

test.each([
  [
    PITCHED,
    [...STEP, 'args', 'pitch'],
    1,
    /^With this value of pitch, two work-items meet .* dst\[y \* pitch \+ i\] on line 3/,
  ],
  [PITCHED, ['buffers', 'src', 'shape'], ['W'], /^With this shape of src, .* past the end of src/],
  [
    fixture('transpose-padded'),
    [...STEP, 'local'],
    [8, 8],
    /^With this local size, tile.* no work-item has written/,
  ],
  [
    fixture('csr-scalar'),
    ['buffers', 'cols', 'init'],
    { random: [0, '2 * N'] },
    /^With these contents of cols/,
  ],
])(
  'what the body contradicts is warned of, and the fix cures it: %#',
  async (source, path, value, message) => {
    const subject = await subjectOf(source);
    const inferred = await inferFromBody(subject);
    const after = (edits) => {
      const job = JSON.parse(applyJobEdits(formatJob(inferred.job), edits));
      return findContradictions(subject, inferred, job, resolveParams(job));
    };
    const found = await after([{ path, value }]);
    expect(found).toMatchObject([
      { severity: 'warning', path, message: expect.stringMatching(message) },
    ]);
    expect(await after([{ path, value }, ...found[0].fixes[0].job])).toEqual([]);
  },
);

test('a value that differs from the guess and works gets no warning', async () => {
  const subject = await subjectOf(PITCHED);
  const inferred = await inferFromBody(subject);
  const job = structuredClone(inferred.job);
  Object.assign(job.steps[0].args, { cols: 100, rows: 7, pitch: 128 });
  expect(await findContradictions(subject, inferred, job, job.params)).toEqual([]);
  job.steps[0].global = ['W'];
  expect(await findContradictions(subject, inferred, job, job.params)).toMatchObject([
    { message: expect.stringContaining('2 dimensions') },
  ]);
});
