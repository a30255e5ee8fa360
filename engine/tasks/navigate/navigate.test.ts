import { basename, dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { applyTextEdits } from '../../../shared/text/edits';
import { offsetAt, positionAt } from '../../../shared/text/position';
import { useEngine, writeJob } from '../../../testing/engine';
import { Engine } from '../..';
import { findInactive, navigate } from './navigate';

const { engine } = useEngine('pocl');

const HEADER = `#ifndef BODY_H
#define BODY_H
typedef float4 real4;
typedef struct { real4 pos; float mass; } Body;
struct Spring { float mass; };
enum { LANES = 4 };
float weight(Body body);
#define SQUARE(v) ((v) * (v))
#define HEAVY(b) (weight(b) > LIMIT)
#endif
`;
const SOURCE = `#include "body.h"
#define TWICE_N (2 * n)
#define NAMED(x) x##_f
#ifdef WIDE
#define STEP 8
#elif defined(cl_no_such_extension)
#  if 1
  int unused;
#  endif
#else
#define STEP 2
#endif
float weight(Body body) { return body.mass; /* weight µ */ }
float half_f(float y) { int n = 1; return y / TWICE_N; }
kernel void move(global Body *bodies, int n, float dt) {
  struct Spring spring = { .mass = 2.0f };
  float lanes[LANES * STEP];
  int i = get_global_id(0), spare = TWICE_N, debug = 0, pre = 1, NAMED(pre);
  for (int i = 0; i < LANES; i++) lanes[i] = SQUARE(i + dt);
#if VERBOSE
  printf("%d", debug);
#endif
  if (HEAVY(bodies[i])) bodies[i].pos.xy = sqrt(bodies[i].pos.zw) * NAMED(half)(spring.mass);
}
`;
const JOB = {
  options: '-DVERBOSE=0',
  defines: { LIMIT: 10 },
  buffers: { all: { type: 'Body', shape: [1] } },
  steps: [{ kernel: 'move', global: [1], args: { bodies: 'all', n: 1, dt: 0.5 } }],
};
const file = writeJob(SOURCE, JOB, { 'body.h': HEADER });
const TEXTS = { 'kernel.cl': SOURCE, 'body.h': HEADER };

/** Asks at the `|` in some text of the program. */
function ask(question, marked, more = {}) {
  const plain = marked.replace('|', '');
  const [name, text] = Object.entries(TEXTS).find(([, text]) => text.includes(plain));
  const position = positionAt(text, text.indexOf(plain) + marked.indexOf('|'));
  const at = { file: join(dirname(file), name), ...position };
  return navigate(engine, { file, question, at, ...more });
}
const lines = async (...asked) =>
  (await ask(...asked)).places.map(({ file, line }) => `${basename(file)[0]}${line}`).join(' ');

test.each([
  ['|weight(b)', 'k13'],
  ['|Body *bodies', 'b4'],
  ['body.|mass', 'b4'],
  ['.|mass = 2', 'b5'],
  ['lanes[|i]', 'k19'],
  ['|LANES * STEP', 'b6'],
  ['* |STEP]', 'k11'],
  ['> |LIMIT', 'j8'],
  ['(2 * |n)', 'k14 k15'],
  ['|sqrt', ''],
])('the definition of %s', async (marked, expected) => {
  expect(await lines('definition', marked)).toBe(expected);
});

test.each([
  ['float |weight(Body body);', 'k13 b7 b9'],
  ['int |i = get', 'k18 k23 k23 k23'],
  ['spring.|mass', 'k16 k23 b5'],
  ['} |Body;', 'k13 k15 b4 b7'],
  ['* |STEP]', 'k5 k11 k17'],
  ['|half_f', 'k14 k23'],
])('the references of %s', async (marked, expected) => {
  expect(await lines('references', marked)).toBe(expected);
});

test.each([
  ['bodies[i].|pos.xy', { types: ['__global float4'] }],
  ['pos.|zw', { types: ['__global float2'] }],
  ['*|bodies', { types: ['__global Body *'] }],
  ['|lanes[i]', { types: ['float[8]'] }],
  ['|sqrt', { types: ['float2 sqrt(float2)'] }],
  ['|real4 pos', { types: ['float4'] }],
  ['|HEAVY(bodies', { expansion: '(weight(bodies[i]) > 10)' }],
  ['|NAMED(half)', { expansion: 'half_f' }],
  ['#if |VERBOSE', { expansion: '0' }],
])('the hover on %s', async (marked, expected) => {
  expect((await ask('hover', marked)).hover).toMatchObject(expected);
});

test('the branches that the options and the device leave out are found', async () => {
  const textsOf = async (options) =>
    (await findInactive(engine, { file, options })).inactive.map(({ start, end }) =>
      SOURCE.slice(offsetAt(SOURCE, start), offsetAt(SOURCE, end)),
    );
  const nested = '#  if 1\n  int unused;\n#  endif';
  expect(await textsOf('')).toEqual(['#define STEP 8', nested, 'printf("%d", debug);']);
  expect(await textsOf('-DWIDE -UVERBOSE -DVERBOSE')).toEqual([nested, '#define STEP 2']);
});

describe('rename', () => {
  async function renamed(marked, newName) {
    const { renaming, problems } = await ask('rename', marked, { newName });
    expect(problems).toEqual([]);
    const edited = Object.entries(TEXTS).map(([name, text]) =>
      applyTextEdits(
        text,
        renaming.edits.filter(({ file }) => file.endsWith(name)),
      ),
    );
    return { code: edited.join(''), job: renaming.job && JSON.parse(renaming.job) };
  }
  const whole = SOURCE + HEADER;

  test('goes through headers and macros, and leaves comments and other scopes', async () => {
    const { code } = await renamed('|weight(b)', 'load');
    expect(code).toBe(whole.replaceAll('weight(', 'load('));
    const inner = await renamed('lanes[|i]', 'j');
    expect(inner.code).toBe(whole.replace(/for .*/, (line) => line.replace(/\bi\b/g, 'j')));
    expect((await renamed('* |STEP]', 'BY')).code).toBe(whole.replaceAll('STEP', 'BY'));
  });

  test('is followed in the job', async () => {
    expect((await renamed('|move', 'go')).job.steps[0].kernel).toBe('go');
    expect((await renamed('+ |dt', 'h')).job.steps[0].args).toEqual({
      bodies: 'all',
      n: 1,
      h: 0.5,
    });
    expect((await renamed('} |Body;', 'Star')).job.buffers.all.type).toBe('Star');
    expect((await renamed('|LIMIT', 'MOST')).job.defines).toEqual({ MOST: 10 });
    expect((await renamed('|VERBOSE', 'LOUD')).job.options).toBe('-DLOUD=0');
  });

  test.each([
    ['|half_f', 'x', 'a macro pastes it together at kernel.cl:23'],
    ['|pre = 1', 'post', 'a macro pastes it into pre_f'],
    ['int |n, float', 'm', 'the macro at kernel.cl:2 uses it for different things'],
    ['|debug = 0', 'x', 'an #if leaves out its use at kernel.cl:21'],
    ['|spare', 'lanes', "lanes clashes (redefinition of 'lanes'"],
    ['+ |dt', 'LANES', 'LANES clashes'],
    ['lanes[|i]', 'dt', 'dt at kernel.cl:19 would mean something else'],
    ['|spare', 'LIMIT', 'LIMIT is a macro'],
    ['|spare', 'local', 'local is a name of OpenCL C'],
    ['|spare', '1 x', 'is not a name'],
    ['|sqrt', 'root', 'the program does not declare it'],
  ])('of %s to %s is refused', async (marked, newName, reason) => {
    const { renaming, problems } = await ask('rename', marked, { newName });
    expect([renaming, problems[0]?.message]).toEqual([undefined, expect.stringContaining(reason)]);
  });

  test('reaches the directives that choose a header', async () => {
    const text = '#define H "a.h"\n#if __has_include("a.h") && defined H\n#include H\n#endif\n';
    const job = writeJob(text, { steps: [] }, { 'a.h': '' });
    const at = { file: join(dirname(job), 'kernel.cl'), line: 3, column: 10 };
    const { renaming } = await navigate(engine, {
      file: job,
      question: 'rename',
      at,
      newName: 'G',
    });
    expect(applyTextEdits(text, renaming.edits)).toBe(text.replaceAll('H', 'G'));
    expect((await findInactive(engine, { file: job })).inactive).toEqual([]);
  });

  test("in a host's string changes that string, and the job that names it", async () => {
    const text =
      'run("kernel void k(global int *x) {\\n\\t*x = 1; }").k()\nB = "kernel void j() {}"';
    const steps = [{ kernel: 'k', global: [1] }];
    const job = writeJob('', { sources: ['a.py#k'], steps }, { 'a.py': text });
    const rename = async (word, newName) => {
      const at = { file: join(dirname(job), 'a.py'), ...positionAt(text, text.indexOf(word)) };
      const { renaming } = await navigate(engine, { file: job, question: 'rename', at, newName });
      return { ...renaming, text: applyTextEdits(text, renaming.edits) };
    };
    const kernel = await rename('k(g', 'fill');
    expect(kernel.text).toBe(text.replace('k(g', 'fill(g'));
    expect(JSON.parse(kernel.job)).toMatchObject({
      sources: ['a.py#fill'],
      steps: [{ kernel: 'fill' }],
    });
    expect(kernel.notes).toEqual([expect.stringContaining('k also stands at a.py:1')]);
    expect((await rename('x = 1', 'dst')).text).toBe(text.replaceAll('*x', '*dst'));
    expect(await rename('j()', 'other')).toMatchObject({
      text: text.replace('j()', 'other()'),
      job: undefined,
    });
  });
});

test('with no Clang, a question says what to install', async ({ onTestFinished }) => {
  const bare = new Engine(engine.options);
  process.env.CLWB_CLANG = join(dirname(file), 'no-clang');
  onTestFinished(() => (delete process.env.CLWB_CLANG, bare.dispose()));
  const at = { file, line: 1, column: 1 };
  const { problems } = await navigate(bare, { file, question: 'references', at });
  expect(problems[0].message).toContain('need Clang 14 or newer');
});

test('a further program is navigated, and a name that its units share is not renamed', async () => {
  const programs = { more: { sources: ['more.cl'], link: ['gain.cl'] } };
  const files = {
    'more.cl': 'int gain(int x);\nkernel void k(global int *v) { int old = *v;\n*v = gain(old); }',
    'gain.cl': 'int gain(int x) { return 2 * x; }',
  };
  const job = writeJob('', { programs, steps: [] }, files);
  const at = (column) => ({ file: join(dirname(job), 'more.cl'), line: 3, column });
  const rename = (column) =>
    navigate(engine, { file: job, question: 'rename', at: at(column), newName: 'fresh' });
  expect((await rename(11)).renaming.edits.map(({ line }) => line)).toEqual([2, 3]);
  expect((await rename(6)).problems[0].message).toMatch(/gain.cl has it too/);
});
