import { expect, test } from 'vitest';
import { fixed, useLints } from '../../testing/lints';

const lint = useLints();

/** Takes the first problem's fix until none is left. Gives the text, and what was said on the way. */
async function cured(text) {
  const said = [];
  for (let [first] = await lint(text); first; [first] = await lint(text)) {
    said.push(`${first.rule} ${first.line}`);
    expect(first.fixes, first.message).toBeDefined();
    text = fixed(text, first.fixes[0]);
  }
  return { text, said };
}

test('a keyword is renamed where it is a name, and nowhere else', async () => {
  const source = (half, local) => `kernel void k(global half *h, global int *p, local int *t) {
      int ${half} = p[0] / 2, ${local} = 1;
      global half *next = (global half *)h + ${half} * 2 + sizeof(half);
      p[${half}] = abs(${half}) + (${half} * ${local}) + (${half}) - 1;
    }
    kernel void other(global half *h, local int *t) {}`;
  const problems = await lint(source('half', 'local'));
  expect(problems.map(({ message }) => message.slice(0, 20))).toEqual([
    "'half' is a keyword ",
    "'local' is a keyword",
  ]);
  expect((await cured(source('half', 'local'))).text).toBe(source('half_', 'local_'));
});

test('an address space is added along a chain of helpers, to variables and to casts', async () => {
  const source = (g, l) => `static float inner(${g}const float *p) { return *p; }
    static float outer(${g}const float *p) { return inner(p) + inner(p + 1); }
    kernel void k(${g}float *f, local float *t) {
      ${l}float *row = t + 4;
      ${l}float *later;
      later = t;
      f[0] = outer(f) + ((${g}float4 *)f)->x;
    }`;
  expect((await cured(source('', ''))).text).toBe(source('__global ', '__local '));
});

test('each of two pointers of one helper gets its address space', async () => {
  const source = (l) => `static void swap(${l}int *a, ${l}int *b) { int t = *a; *a = *b; *b = t; }
    kernel void k(local int *t) { swap(t, t + 1); }`;
  expect((await cured(source(''))).text).toBe(source('__local '));
});

test('a fix that would break another caller is not offered', async () => {
  const [cause, ...rest] = await lint(`static float first(const float *p) { return *p; }
    kernel void k(global float *f) {
      float own = 1;
      f[0] = first(f);
      f[1] = first(&own);
    }`);
  expect([cause, rest]).toMatchObject([{ rule: 'address-space', line: 1, severity: 'error' }, []]);
  expect(cause.fixes).toBeUndefined();
});

test('each kind of float atomic gets its own loop', async () => {
  const { text, said } = await cured(`kernel void k(global float *f, global int *n) {
      local float most[2];
      atomic_add(f, 1.0f); atomic_add(&f[1], 2.0f); atomic_add(n, 1);
      atomic_max(most, f[2]);
    }`);
  expect(said).toHaveLength(2);
  expect(text).toContain(
    'atomic_add_float(f, 1.0f); atomic_add_float(&f[1], 2.0f); atomic_add(n, 1)',
  );
  expect(text).toContain('atomic_max_float_local(most');
});

test('a write to __constant is named, and one to a const variable is not taken for it', async () => {
  const source = (space) => `constant int table[2] = {1, 2};
    kernel void k(${space} float *w, constant int *n) {
      w[n[0]] = 1;
      w[1] += 2;
    }`;
  expect(await cured(source('constant'))).toEqual({
    text: source('global'),
    said: ['constant-write 3'],
  });
  const problems = await lint(`constant int table[2] = {1, 2};
    kernel void k(const int n) {
      table[0]++;
      n = table[1];
    }`);
  expect(problems.map(({ rule, fixes }) => [rule, fixes])).toEqual([
    ['constant-write', undefined],
    [undefined, undefined],
  ]);
});

test('errors that follow from another are folded under it, and others stay', async () => {
  const problems = await lint(`kernel void k(global float *f) {
      reel x = 1;
      f[TILE] = x;
      f[1] = x * TILE;
      int half = 2; f[2] = missing;
      f[3] = half;
    }`);
  expect(
    problems.map(({ line, message, related }) => [line, message.slice(0, 36), related?.length]),
  ).toEqual([
    [5, "'half' is a keyword in OpenCL C, so ", 3],
    [2, "use of undeclared identifier 'reel'", 2],
    [3, "use of undeclared identifier 'TILE'", 1],
    [5, "use of undeclared identifier 'missin", undefined],
  ]);
});
