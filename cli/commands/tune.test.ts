import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { CLWB, clwb, clwbJson } from '../../testing/clwb';
import { driverEnvironment } from '../../testing/drivers';
import { makeFolder, writeFiles } from '../../testing/folders';

const JOB = `// Keep this comment.
{ "version": 1, "sources": ["k.cl"], "params": { "MODE": 0 },
  "buffers": { "out": { "type": "int", "shape": [4] } },
  "steps": [{ "kernel": "k", "global": [4], "args": ["out", "MODE"] }],
  "expect": { "out": { "fill": 1 } },
  "tune": { "params": { "MODE": [0, 1, 2] } } }`;

/** Mode 1 is the only right one, unless `more` says otherwise. */
function project(more = '') {
  const source = `__kernel void k(__global volatile int *out, int mode) { out[get_global_id(0)] = mode; ${more} }`;
  const cwd = makeFolder({ 'k.cl': source, 'job.clwb.json': JOB });
  const env = { ...driverEnvironment('oclgrind'), CLWB_DATA: join(cwd, 'data') };
  const read = (name) => readFileSync(join(cwd, name), 'utf8');
  return {
    cwd,
    env,
    read,
    tune: (...args) => clwbJson(['tune', 'job.clwb.json', ...args], { cwd, env }),
  };
}

test('prints the winner, exports CSV and T4, and applies it', async () => {
  const { cwd, env, read } = project();
  const marked = `\uFEFF${JOB}`;
  writeFiles(cwd, { 'job.clwb.json': marked });
  const args = ['--strategy', 'exhaustive', '--csv', 'r.csv', '--t4', 'r.json', '--apply'];
  const { status, stdout } = await clwb(['tune', 'job.clwb.json', ...args], { cwd, env });
  expect(status).toBe(0);
  expect(stdout).toMatch(/tried 3 of 3[^]*Wrong result: 2, such as MODE=0[^]*Best: MODE=1/);
  expect(read('job.clwb.json')).toBe(marked.replace('"MODE": 0', '"MODE": 1'));

  const t4 = JSON.parse(read('r.json'));
  const rows = Papa.parse(read('r.csv').trim(), { header: true, dynamicTyping: true }).data;
  expect(rows).toMatchObject([
    {
      MODE: 0,
      outcome: 'mismatch',
      median_ns: null,
      problem: expect.stringContaining('got 0, expected 1'),
    },
    { MODE: 1, outcome: 'ok', runs: t4.results[1].times.runtimes.length },
    { MODE: 2, outcome: 'mismatch' },
  ]);
  expect(t4.schema_version).toBe('1.0.0');
  expect(t4.results.slice(0, 2)).toMatchObject([
    {
      configuration: { MODE: 0 },
      invalidity: 'correctness',
      correctness: 0,
      times: { runtimes: [] },
    },
    {
      invalidity: 'correct',
      correctness: 1,
      measurements: [{ name: 'time', value: rows[1].median_ns / 1e6, unit: 'ms' }],
    },
  ]);
});

test('--apply leaves a job that is faster than every candidate', async () => {
  // So much more work that no load on the machine can hide it.
  const { cwd, read, tune } = project(
    'for (int i = 0; i < mode * 2000; i++) out[0]; out[get_global_id(0)] = 1;',
  );
  const job = JOB.replace('[0, 1, 2]', '[1, 2]');
  writeFiles(cwd, { 'job.clwb.json': job });
  const own = { params: { MODE: 0 } };
  const report = await tune('--apply');
  expect(report).toMatchObject({ exit: 0, best: own, gain: { verdict: 'own' } });
  expect(report.finalists[0]).toMatchObject(own);
  expect(read('job.clwb.json')).toBe(job);
});

test('a killed search resumes, past a half-written line', async () => {
  const { cwd, env, read, tune } = project('while (mode == 2) out[0] = 2;');
  const args = [CLWB, 'tune', 'job.clwb.json', '--strategy', 'exhaustive', '--workers', '1'];
  const child = spawn(process.execPath, args, { cwd, env: { ...process.env, ...env } });
  const journal = () => join('data/tuning', readdirSync(join(cwd, 'data/tuning'))[0]);
  try {
    await expect.poll(() => read(journal())).toMatch(/"outcome":"ok".*\n/);
  } finally {
    child.kill('SIGKILL');
  }
  await once(child, 'exit');
  appendFileSync(join(cwd, journal()), '{"trial":{"par');

  const best = { params: { MODE: 1 }, medianNs: expect.any(Number) };
  expect(await tune('--trials', '2')).toMatchObject({ exit: 0, resumed: 2, best });
  expect(
    read(journal())
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
      .at(-1),
  ).toHaveProperty('finalists');
});

test('opens saved results of version 1, and leaves damaged or newer ones as they are', async () => {
  const { tune } = project();
  const { savedIn } = await tune('--trials', '2');
  const sample = readFileSync('engine/tasks/tune/fixtures/results-v1.jsonl', 'utf8');
  writeFileSync(savedIn, sample);
  const { resumed, results } = await tune();
  expect(resumed).toBe(3);
  expect(results[2]).toMatchObject({
    number: 3,
    params: { MODE: 1 },
    outcome: 'ok',
    medianNs: 2073,
  });

  for (const [text, message] of [
    [sample.replace('"outcome":"ok"', '"outcome":'), /damaged at line 4/],
    [sample.replace('"version":1', '"version":2'), /format version 2/],
  ]) {
    writeFileSync(savedIn, text);
    expect(await tune()).toMatchObject({
      exit: 2,
      problems: [{ message: expect.stringMatching(message) }],
    });
    expect(readFileSync(savedIn, 'utf8')).toBe(text);
  }
  expect(await tune('--fresh', '--trials', '1')).toMatchObject({
    resumed: 0,
    results: { length: 1 },
  });
  expect(readFileSync(`${savedIn}.old`, 'utf8')).toContain('"version":2');
});

test.each([
  [['--trials', '0'], /whole number from 1 to 100,000/],
  [['--csv', 'missing/r.csv'], /Can't write missing\/r.csv/],
  [['--set', 'MODE=1'], /nothing to search.*all set/],
  [['--filter', 'MOOD > 1'], /"MOOD" is not defined/],
  [['--knob', 'TILE'], /TILE is no integer macro/],
])('refuses %j before any trial', async (args, message) => {
  const problems = [{ message: expect.stringMatching(message) }];
  expect(await project().tune(...args)).toMatchObject({ exit: 2, problems });
});

test("tunes a source's own macro, and edits the source only when it applies a winner", async () => {
  const { cwd, env, read } = project();
  const source = `#define UNROLL 3000 // slow
__kernel void k(__global volatile int *out, int mode) { for (int i = 0; i < UNROLL; i++) out[get_global_id(0)] = 1; }`;
  writeFiles(cwd, { 'k.cl': source, 'job.clwb.json': JOB.replace(/,\s*"tune".*/, ' }') });
  const tune = (...args) => clwb(['tune', ...args], { cwd, env });
  expect((await tune('k.cl', '--knobs')).stdout).toMatch(/UNROLL +3000 .* k.cl:1/);

  const args = ['job.clwb.json', '--knob', 'UNROLL=0,1'];
  const { stdout } = await tune(...args, '--filter', 'mismatch');
  expect(stdout).toMatch(/ 0 +Wrong result[^]*Best: UNROLL=1\n.* speed-up \(.* to .*\)/);
  expect(read('k.cl')).toBe(source);
  await tune(...args, '--apply');
  expect(read('k.cl')).toMatch(/^#ifndef UNROLL\n#define UNROLL 3000 \/\/ slow\n#endif\n__kernel/);
  expect(read('job.clwb.json')).toMatch(/Keep this comment[^]*"UNROLL": 1\b[^]*"\${UNROLL}"/);
});
