import { describe, expect, test } from 'vitest';
import { fixed, useLints } from '../../testing/lints';

const lint = useLints();

const HEAD = 'global float *f, global int *p, local float *t, int n';
const IDS = 'int gid = get_global_id(0), lid = get_local_id(0), size = get_local_size(0);';

/** Each body is a kernel on a line of its own. Those that start with `!` must get one warning. */
async function expectLines(rule, lead, bodies, setting?) {
  const kernels = bodies.map(
    (body, i) => `kernel void k${i}(${HEAD}, image2d_t im) { ${IDS} ${body.replace(/^!/, '')} }`,
  );
  const problems = await lint(`${kernels.join('\n')}`.replace(/^/, `${lead}\n`), setting);
  const first = lead.split('\n').length + 1;
  expect(problems.map((one) => `${one.rule ?? one.message}: ${bodies[one.line - first]}`)).toEqual(
    bodies.filter((body) => body.startsWith('!')).map((body) => `${rule}: ${body}`),
  );
  return problems;
}

/** The text after the fixes of all its problems, which must then have none. */
async function cured(text, setting?) {
  const edits = (await lint(text, setting)).flatMap(({ fixes }) => fixes[0].text);
  const after = fixed(text, { text: edits });
  expect(await lint(after, setting)).toEqual([]);
  return after;
}

test('divergent-barrier', async () => {
  const lead = `#define B barrier(CLK_LOCAL_MEM_FENCE)
    static void sync(void) { B; }
    static int own(void) { return get_local_id(0); }
    static float sum(local float *t, int i) { B; if (i == 0) return t[0]; return t[0]; }
    static int shared_(local float *t, int i) { t[i] = 0; B; return t[0]; }`;
  await expectLines('divergent-barrier', lead, [
    '!if (lid < n) B;',
    '!if (gid >= n) return; B; B;',
    '!if (p[gid]) { f[0] = 1; } else B;',
    '!for (int i = lid; i < n; i += size) B;',
    '!int go = 0; if (lid) go = 1; if (go) B;',
    '!while (n--) { if (own() > n) break; B; }',
    '!while (n--) { B; if (p[gid]) return; }',
    '!for (int i = 0; i < n; i++) { if (lid > i) continue; B; }',
    '!int2 at = (int2)(gid, lid); if (at.x < n) B;',
    '!switch (lid) { case 0: B; }',
    'for (int s = size / 2; s > 0; s >>= 1) { if (lid < s) t[lid] += t[lid + s]; B; }',
    'if (get_group_id(0) >= n) return; B;',
    'if (gid - lid >= n) return; B;',
    'if (gid / size >= n || (gid & ~63) > n || gid >> 6) return; B;',
    'int i; for (i = lid; i < n; i += size) t[i] = 0; for (i = 0; i < n; i++) B;',
    'for (int i = 0; i < n; i++) { if (p[gid]) break; } B;',
    'for (int i = 0; i < n; i++) { B; if (lid > i) continue; t[lid] = 0; }',
    'for (int i = gid; i < gid + 4; i++) B;',
    'for (int i = lid; i < 256; i += 64) B;',
    'int padded = (n + 63) / 64 * 64; for (int i = lid; i < padded; i += 64) B;',
    'for (int i = lid; i < n * size; i += size) B;',
    '!for (int i = lid; i < n * 3 + 1; i += 64) B;',
    '!for (int i = lid; i < n * n; i += size) B;',
    'local int more; if (lid == 0) more = p[gid]; B; if (more) B;',
    'int2 at = (int2)(gid, n); if (at.y) B;',
    'if (shared_(t, lid)) B; sum(t, lid); B;',
    'if (0 && lid) B; if (1 || lid) B;',
    'switch (lid) { case 0: break; } B;',
    'B; if (gid >= n) return; f[gid] = 0;',
  ]);
  const [inHelper] = await lint(`${lead}\nkernel void k() { if (own()) sync(); }`);
  expect(inHelper).toMatchObject({ line: 2, related: [{ line: 6 }, { line: 3 }] });

  const rows = 'kernel void k(int n) { if (get_global_id(1) >= n) return; barrier(1); }';
  const withLocal = (local) => lint(rows, {}, { steps: [{ kernel: 'k', global: [8, 8], local }] });
  expect([await withLocal([8, 1]), await withLocal([8, 2])]).toMatchObject([[], [{ line: 1 }]]);
});

test('unset-variable', async () => {
  await expectLines('unset-variable', 'static void put(float *to) { *to = 1; }', [
    '!float sum; for (int i = 0; i < n; i++) sum += f[i]; f[0] = sum;',
    '!int best; for (int i = 0; i < n; i++) if (p[i] > best) best = p[i]; p[0] = best;',
    '!float acc[4]; for (int i = 0; i < n; i++) for (int j = 0; j < 4; j++) acc[j] += f[i];',
    '!int i; if (n) p[i] = 0;',
    '!int i; for (; i < n; i++) p[0]++;',
    '!float4 v; f[0] = v.x;',
    '!float a; for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) a = a + f[j];',
    'float x; if (n) x = 1; if (n) f[0] = x;',
    'float x; put(&x); f[0] = x;',
    'float a[2]; put(a); f[0] = a[0];',
    'float a[2][2]; put(a[1]); put(&a[0][0]); f[0] = a[1][0];',
    'float c; f[0] = sincos(f[1], &c) + c;',
    'float4 v; v.x = 1; v.yzw = 2; f[0] = v.y;',
    'float last; for (int i = 0; i < n; i++) { if (i) f[i] = last; last = f[i]; }',
    'float best; for (int i = 0; i < n; i++) if (!i || f[i] > best) best = f[i];',
    'float last; for (int i = 0; i < n; i++) { f[i] = select(0.0f, last, i); last = f[i]; }',
    'float a[8]; for (int j = 0; j < 8; j++) { for (int k = 0; k < j; k++) f[j] += a[k]; a[j] = 1; }',
    'float a[8]; for (int j = 0; j < 8; j++) { for (int k = j; k--; ) f[j] += a[k]; a[j] = 1; }',
    'float a, b; for (int i = 0; i < n; i++) { b = a; a = f[i]; if (i) f[i] = b; }',
    'float x; for (int i = 0; i < n; x += 1, i++) x = f[i];',
    'local float shared_; B: f[0] = shared_; int unused; (void)unused; p[0] = sizeof unused;',
    'float x; if (0) f[0] = x;',
    'float w[2]; for (int i = 0; i < n; i++) { w[0] = w[1]; w[1] = f[i]; if (i) f[i] = w[0]; }',
    'float2 w; for (int i = 0; i < n; i++) { w = (float2)(w.y, f[i]); if (i) f[i] = w.x; }',
  ]);
  const text = (a, b, c) =>
    `kernel void k(global float *f) { float s${a}, m${b}, v[2]${c}; s += *f; m *= s; v[1] += m; }`;
  expect(await cured(text('', '', ''))).toBe(text(' = 0', ' = 1', ' = {0}'));
});

describe('double-literal', () => {
  const bodies = [
    '!f[0] = f[1] * 0.5;',
    '!f[0] += 0.1;',
    '!f[0] *= n / 3.0;',
    '!f[0] = sqrt(2.0 * f[1] + 1.0);',
    '!if (f[0] * 0.1 > 1) p[0] = 0;',
    '!f[0] = HALF * f[1];',
    'f[0] = 0.5; f[1] = 1.0 / 3.0; f[2] = f[0] * 0.5f + 2;',
    'if (f[0] < 0.1) f[1] = (float)0.1 * f[2];',
    'f[0] = n ? 0.0 : 1.0; f[1] = n * 0.5;',
    'float4 v = (float4)(0.1, 0.2, 0.3, 0.4); f[0] = v.x * M_PI_F;',
  ];
  const lead = '#define HALF 0.5';

  test('is the same with fp64 and without', async () => {
    const doubles = [
      'double d = f[0] * 0.1; d += f[1] * 0.1; f[0] = d * 0.5 * f[1];',
      'f[0] = (double)f[1] * 0.1 + (double)(f[2] * 0.1);',
      'f[0] = f[1] * 1e-300 * 1e300;',
      '!f[0] = f[1] * M_PI;',
      '!f[0] = fmax(f[1] - 0.5, 0.0);',
      '!f[0] = f[1] / sqrt(2.0);',
    ];
    await expectLines('double-literal', `#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n${lead}`, [
      ...bodies,
      ...doubles,
    ]);
    await expectLines('double-literal', lead, bodies, { device: { fp64: false, extensions: [] } });
  });

  test("is cured in the operand's own type, or by the option", async () => {
    const text = (a, b, c) => `typedef float real;
      kernel void k(global float *f, real r) { f[0] = ${a} * f[1] + ${b};\nf[1] = r * ${c}; }`;
    expect(await cured(text('2.', 'M_PI', '0.1'))).toBe(text('2.f', 'M_PI_F', '(real)0.1'));
    expect(await lint(text(1.5, 1.5, 1.5), { options: '-cl-single-precision-constant' })).toEqual(
      [],
    );
  });
});

test('index-range', async () => {
  const lead = '#define N 4\ntypedef struct { int n; float more[1]; } Open;';
  const [first] = await expectLines('index-range', lead, [
    '!float a[N]; a[N] = 0;',
    '!local float a[N][2]; a[1][-1] = 0;',
    '!local float a[N][2]; const int last = N; a[last][0] = 0;',
    '!float a[N]; for (int i = 0; i <= N; i++) a[i] = 0;',
    '!float a[N]; for (int i = -1; i <= 1; i++) a[i] = 0;',
    '!float a[N]; int i; for (i = N; i >= 0; i--) a[i] = 0;',
    '!float a[N]; for (int i = 0; i < N; i++) a[i + 1] = 0;',
    '!float a[N][N]; for (int i = 0; i <= N; i++) for (int j = 0; j < N; j++) a[i][j] = 0;',
    'float a[N]; for (int i = -1; i <= 1; i++) a[i + 1] = 0; for (int i = N; i > 0; i--) a[i - 1] = 0;',
    'float a[N]; for (int i = 0; i < N; i++) for (int j = 0; j < N - 1 - i; j++) a[i + 1] = 0;',
    'float a[N]; int i; for (i = 0; i < 9; i++) f[i] = 0; for (i = 0; i < N; i++) a[i] = 0;',
    'float a[N]; for (int i = 0; i < N; i++) a[i] = i + 1 < N ? a[i + 1] : 0;',
    'float a[N]; a[N - 1] = 0; float *end = &a[N]; p[0] = sizeof a[9];',
    'float a[N]; if (N > 4) a[4] = 0; f[0] = N > 5 ? a[5] : 0;',
    'float a[N]; switch (N) { case 8: a[7] = 0; }',
    'float a[N]; if (N < 8) return; a[7] = 0;',
    'float a[N]; for (int i = 0; i < 8; i++) if (i < n) a[i] = 0;',
    'float a[N]; for (int i = 0; i < 8; i++) { if (i >= n) break; a[i] = 0; }',
    'float a[N]; for (int i = 0; i <= N; i++) { a[i] = 0; i += 2; }',
    'f[-1] = ((global Open *)p)->more[3];',
  ]);
  expect(first.message).toBe("Index 4 is outside 'a', whose indices are 0 to 3.");
});

test('sampler', async () => {
  const lead = `constant sampler_t near = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
    constant sampler_t smooth = CLK_FILTER_LINEAR | CLK_ADDRESS_CLAMP_TO_EDGE;`;
  await expectLines('sampler', lead, [
    '!read_imagef(im, smooth, (int2)(0));',
    '!const sampler_t s = CLK_NORMALIZED_COORDS_TRUE | CLK_FILTER_NEAREST; read_imagef(im, s, (int2)(0));',
    '!read_imageui(im, smooth, (float2)(0));',
    '!read_imagef(im, CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST, (float2)(0));',
    'read_imagef(im, near, (int2)(0)); read_imagei(im, near, (float2)(0));',
    'read_imagef(im, smooth, (float2)(0)); read_imagef(im, (int2)(0));',
  ]);
  expect(
    await lint('kernel void k(image2d_t im, sampler_t s) { read_imagef(im, s, (int2)(0)); }'),
  ).toEqual([]);
});

test('fast-math-nan', async () => {
  const bodies = [
    '!p[0] = isnan(f[0]) || isinf(f[0]);',
    '!p[0] = f[gid] != f[gid];',
    '!p[0] = f[0] == INFINITY;',
    'p[0] = f[0] != f[1] || n == n || f[n++] == f[n++];',
  ];
  const options = '-cl-mad-enable -cl-finite-math-only';
  const [{ fixes }] = await expectLines('fast-math-nan', '', bodies, { options });
  expect(fixes[0].job).toEqual([{ path: ['options'], value: '-cl-mad-enable' }]);
  const quiet = bodies.map((body) => body.replace(/^!/, ''));
  await expectLines('', '', quiet, { options: '-cl-unsafe-math-optimizations' });
});

test('comma-vector', async () => {
  const problems = await expectLines('comma-vector', '', [
    '!int2 at = (gid, lid);',
    '!float4 v = 0; v *= (1.0f, 2.0f, 3.0f, 4.0f);',
    '!float4 v = 0; v = v + (f[0], f[1]);',
    '!float2 xy = 0; float4 v = (xy, 0.0f, 1.0f);',
    'int2 at = (int2)(gid, lid); float4 v = (n++, 1.0f); for (n = 0, p[0] = 0; n < 2; n++, p++);',
  ]);
  expect(problems.map(({ fixes }) => fixes?.[0].text[0].text)).toEqual([
    '(int2)',
    '(float4)',
    undefined,
    '(float4)',
  ]);
});

test('plain-inline', async () => {
  const text = (made) => `${made}inline int a(void);
    ${made}inline int a(void) { return 1; }
    static inline int b(void) { return 1; }
    int c(void); inline int c(void) { return 1; }
    __attribute__((always_inline)) inline int d(void) { return 1; }
    inline int unused(void) { return 1; }
    kernel void k(global int *p) { *p = a() + b() + c() + d(); }`;
  expect(await cured(text(''))).toBe(text('static '));
});

test('unguarded-extension', async () => {
  const uses = 'kernel void k(global double *d, global long *l) {\n atom_add(l, 1); d[0] = d[1]; }';
  expect((await lint(uses)).map(({ message }) => message.split(',')[0])).toEqual([
    'double needs cl_khr_fp64',
    'atom_add on 64-bit integers needs cl_khr_int64_base_atomics',
  ]);
  expect(await cured(uses)).toContain('#ifdef cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp64');
  const guarded = '#ifdef cl_khr_fp64\nkernel void k(double d) {}\n#endif';
  expect(await lint(`${guarded}\nkernel void h(global half *p) {}`)).toEqual([]);
});

test('a comment or the job switches a rule off', async () => {
  const text = `kernel void k(global float *f) {
    f[0] *= 0.1; // clwb-ignore double-literal: the reference does the same
    f[1] *= 0.1;
    /* clwb-ignore sampler, double-literal */
    f[2] *= 0.1;
    f[3] *= 0.1; // clwb-ignore sampler
    f[4] *= 0.1; // clwb-ignore
    f[5] *= 0.1; printf("clwb-ignore");
  }`;
  expect((await lint(text)).map(({ line }) => line)).toEqual([3, 6, 8]);
  expect(await lint(`${text} // clwb-ignore-file double-literal`)).toEqual([]);
  expect(await lint(text, {}, { lints: { 'double-literal': false } })).toEqual([]);
});
