import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkJob, exportJob, HistoryFolder, inspectJob, inspectWhole, PERFORM, runJob } from '..';
import { applyTextEdits } from '../../shared/text/edits';
import { offsetAt } from '../../shared/text/position';
import { useEngine } from '../../testing/engine';
import { makeFolder } from '../../testing/folders';
import { deviceGroups } from '../tasks/tune/device-groups';
import { planSearch } from '../tasks/tune/plan';
import { Task } from '../pipeline';

const { engine, values } = useEngine('pocl');
const raw = String.raw;

const HOST = raw`"""Has kernels such as
__kernel void documented(__global int *x) { x[0] = 0; }
"""
raise SystemExit("never run")
COMMON = "#define TWICE(x) (2 * (x))\n"
FIRST = """
#include "seven.h"
__kernel void first(__global int *x) { x[0] = SEVEN; }
"""
SECOND = ("__kernel void second(__global int *x) {\n"  # µ
          "\tx[0] = TWICE(AT(3, 1)); }")
THIRD = "__kernel void third(__global int *x) { x[0] = %d; }"
build(COMMON + SECOND, THIRD % 3, "__kernel void fourth(__global int *x) { x[0] = 4; }")
`;
const JOB = {
  version: 1,
  sources: ['host.py#COMMON', 'host.py#SECOND'],
  params: { W: 10 },
  defines: { 'AT(i, j)': '((i) * ${W} + (j))' },
  buffers: { x: { type: 'int', shape: [1] } },
  steps: [{ kernel: 'second', global: [1], args: ['x'] }],
  tune: { params: { W: [10, 20] } },
};
const folder = makeFolder({ 'host.py': HOST, 'seven.h': '#define SEVEN 7', 'a.clwb.json': JOB });
const [host, job] = [join(folder, 'host.py'), join(folder, 'a.clwb.json')];
const fileWith = (name, text) => join(makeFolder({ [name]: text }), name);
const marked = (text, { line, column, endColumn }) =>
  text.slice(offsetAt(text, { line, column }), offsetAt(text, { line, column: endColumn }));

test('a bare host file runs its first string, or the one that has the kernel', async () => {
  const first = await runJob(engine, { file: host });
  expect((await values(first, 'x'))[0]).toBe(7);
  expect(first.problems[0].message).toContain('choose among: second, third, fourth');
  const fourth = await runJob(engine, { file: host, kernel: 'fourth' });
  expect((await values(fourth, 'x'))[0]).toBe(4);
  const { build, problems } = await inspectWhole(engine, { file: host });
  expect(build.kernels.map(({ name }) => name)).toEqual(['first', 'fourth']);
  expect(problems.map((problem) => marked(HOST, problem))).toEqual(['+', '%']);
});

test('text that is built at run time is refused at its place', async () => {
  for (const request of [{ kernel: 'second' }, { kernel: 'third' }, { file: `${host}#THIRD` }]) {
    const { status, problems, build } = await runJob(engine, { file: host, ...request });
    expect([status, build]).toEqual(['failed', undefined]);
    expect(problems).toMatchObject([{ kind: 'input', file: host, line: 13 }]);
    expect(problems[0].message).toContain('built at run time');
  }
});

test('a job joins named strings, and History, Tune and Export take it', async () => {
  const report = await PERFORM['job.run'](engine, { file: job }, {});
  expect(await values(report, 'x')).toEqual([62]);
  expect(report.problems.map(({ severity }) => severity)).toEqual(['warning', 'warning']);
  expect(new HistoryFolder(engine, job).version(report.entry)[host]).toBe(HOST);
  const task = new Task(engine, { file: job });
  const plan = await planSearch(task, (await deviceGroups(task))[0]);
  expect(plan.candidate({ W: 20 }).source.text).toMatch(/\* 20 [^]*\n\tx\[0\] = TWICE/);
  const out = join(folder, 'out');
  const { files } = await exportJob(engine, { file: job, to: 'c', out });
  expect(files).toContain('kernels/host-COMMON.cl');
  expect(readFileSync(join(out, 'kernels/host-SECOND.cl'), 'utf8')).toMatch(/^__kernel.*\n\tx/);
});

test("a raw string that is a whole file runs, as CLBlast's do", async () => {
  const text = '// Included.\nR"(\n__kernel void k(__global int *x) { x[0] = 5; }\n)"\n';
  const report = await runJob(engine, { file: fileWith('k.opencl', text) });
  expect((await values(report, 'x'))[0]).toBe(5);
});

test('an error, its log and its fix are at the places of the host file', async () => {
  const text = raw`/* 😀 */ const char *s = "kernel void k(global int *x) {\n\tint total = '\x41';"
    /* µ */ " x[0] = \u00a0to" "tl; }";`;
  const file = fileWith('host.c', text);
  const fixed = async (before) => {
    const { problems, build } = await inspectJob(engine, { file, texts: { [file]: before } });
    const [{ line, column, fixes }] = problems;
    const after = applyTextEdits(before, fixes[0].text);
    return { after, at: `${line}:${column}`, log: build.log };
  };
  const spaced = await fixed(text);
  expect([spaced.at, spaced.after]).toEqual(['2:22', text.replace(raw`\u00a0`, ' ')]);
  const spelt = await fixed(text.replace(raw`\u00a0to" "tl`, 'totl'));
  expect([spelt.at, spelt.after]).toEqual(['2:22', text.replace(raw`\u00a0to" "tl`, 'total')]);
  expect(spelt.log).toContain('host.c:2:22');
});

test("Check's finding is at the host file's place", async () => {
  const text = raw`fn main() { let s = "kernel void k(global int *x) {\n local int t[4];\n t[get_local_id(0) + 4] = 1; x[0] = t[0]; }"; }`;
  const { problems } = await checkJob(engine, { file: fileWith('main.rs', text) });
  const found = problems.find(({ kind }) => kind === 'out-of-bounds');
  expect(marked(text, found)).toBe('t[get_local_id(0) + 4]');
});
