import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parse } from 'jsonc-parser';
import { expect } from 'vitest';
import { exportJob, runJob, saveResult, type Engine } from '../engine';
import { TARGET_NAMES, type Target } from '../shared/export';
import { isError } from '../shared/problem';
import type { JobRequest } from '../shared/task';
import { makeFolder } from './folders';

export function execute(program: string, args: string[], cwd?: string) {
  return new Promise<{ status: number | null; stdout: string; stderr: string }>((done) => {
    const child = execFile(program, args, { cwd, timeout: 100_000 }, (_, stdout, stderr) =>
      done({ status: child.exitCode, stdout, stderr }),
    );
  });
}

/** Builds an exported program, which must give no warning, and runs it from another folder. */
export async function runExported(folder: string, to: Target, ...args: string[]) {
  if (to === 'python') return execute('/usr/bin/python3', [join(folder, 'main.py'), ...args]);
  const built = await execute('cc', ['-Wall', '-Wextra', 'main.c', '-lOpenCL', '-lm'], folder);
  expect(built).toEqual({ status: 0, stdout: '', stderr: '' });
  return execute(join(folder, 'a.out'), args);
}

/** Exports a job in each language, and runs the programs. */
export async function exportAndRun(
  engine: Engine,
  request: JobRequest,
  targets: readonly Target[] = TARGET_NAMES,
) {
  const out = makeFolder();
  for (const to of targets) {
    const { problems } = await exportJob(engine, { ...request, to, out });
    expect(problems.filter(isError)).toEqual([]);
  }
  return Promise.all(targets.map(async (to) => ({ to, out, ...(await runExported(out, to)) })));
}

/**
 * Runs a job in the engine. Its exports must then leave the same in every buffer, as well as meet
 * the job's own expectations.
 */
export async function expectSameResults(
  engine: Engine,
  given: JobRequest,
  { tolerance = {}, targets = TARGET_NAMES as readonly Target[] } = {},
) {
  const file = resolve(given.file);
  const { problems, buffers, resultId } = await runJob(engine, given);
  expect(problems.filter(isError)).toEqual([]);
  const job = parse(readFileSync(file, 'utf8'));
  const saved = makeFolder();
  for (const { name } of buffers) {
    const path = join(saved, `${name}.bin`);
    await saveResult(engine, { resultId: resultId!, buffer: name, path });
    job.expect = { [name]: { file: path, ...tolerance }, ...job.expect };
  }
  const runs = await exportAndRun(
    engine,
    { ...given, texts: { ...given.texts, [file]: JSON.stringify(job) } },
    targets,
  );
  for (const { to, status, stdout, stderr } of runs) {
    expect({ to, status, stderr }).toEqual({ to, status: 0, stderr: '' });
    for (const { name } of buffers) expect(stdout).toContain(`\n${name} is as expected.`);
  }
  return runs;
}
