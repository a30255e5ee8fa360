import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Example } from '../shared/ipc/files';
import { JOB_SUFFIX } from '../shared/job/schema';
import { fail } from '../shared/problem';
import { refuse } from './documents';

async function jobNameIn(folder: string, name: string): Promise<string | undefined> {
  const files = await readdir(join(folder, name)).catch((): string[] => []);
  const jobs = files.filter((file) => file.endsWith(JOB_SUFFIX)).sort();
  return jobs.find((file) => file === name + JOB_SUFFIX) ?? jobs[0];
}

/** One a folder, described by its job's first line: `// Title: summary`. */
export async function listExamples(folder: string): Promise<Example[]> {
  const examples = [];
  for (const name of await readdir(folder)) {
    const job = await jobNameIn(folder, name);
    if (!job) continue;
    const text = await readFile(join(folder, name, job), 'utf8');
    const [, title = name, summary = ''] = /^\/\/ *(.+?): *(.*)/.exec(text) ?? [];
    examples.push({ name, title, summary: summary.replace(/^./, (first) => first.toUpperCase()) });
  }
  return examples.sort((a, b) => a.title.localeCompare(b.title));
}

/** By hand, since `cp` can't read an asar archive and would carry over a read-only mode. */
async function copyFolder(from: string, to: string, overwrite: boolean): Promise<void> {
  await mkdir(to, { recursive: true });
  for (const entry of await readdir(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory()) await copyFolder(source, target, overwrite);
    else if (overwrite || !existsSync(target)) await writeFile(target, await readFile(source));
  }
}

/** Gives the path of the copy's job. */
export async function copyExample(folder: string, name: string, copies: string, reset = false) {
  const job = (await jobNameIn(folder, name)) ?? fail('input', `There is no example ${name}.`);
  const copy = join(copies, name);
  await copyFolder(join(folder, name), copy, reset).catch((error) => refuse('write', copy, error));
  return join(copy, job);
}
