import { cp, mkdir, mkdtemp, readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { Example, ExampleCopy } from '../shared/ipc/files';
import { JOB_SUFFIX } from '../shared/job/schema';
import { fail } from '../shared/problem';
import { refuse, unlessMissing } from './documents';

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

async function filesIn(folder: string): Promise<string[]> {
  const found = [];
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const below = entry.isDirectory() ? await filesIn(join(folder, entry.name)) : [''];
    found.push(...below.map((path) => join(entry.name, path)));
  }
  return found;
}

/** By hand, since `cp` can't read an asar archive and would carry over a read-only mode. */
async function restore(shipped: string, copy: string): Promise<string | undefined> {
  let keptIn: string | undefined;
  for (const file of await filesIn(shipped)) {
    const [wanted, path] = [await readFile(join(shipped, file)), join(copy, file)];
    const found = await readFile(path).catch(unlessMissing);
    if (found?.equals(wanted)) continue;
    if (found && !keptIn) {
      const kept = `${dirname(copy)}-kept`;
      await mkdir(kept, { recursive: true });
      keptIn = await mkdtemp(join(kept, `${basename(copy)}-`));
      await cp(copy, keptIn, { recursive: true });
    }
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, wanted);
  }
  return keptIn;
}

/** An earlier copy that differs may hold the user's work, so it is kept in another folder. */
export async function copyExample(
  folder: string,
  name: string,
  copies: string,
): Promise<ExampleCopy> {
  const job = (await jobNameIn(folder, name)) ?? fail('input', `There is no example ${name}.`);
  const copy = join(copies, name);
  const keptIn = await restore(join(folder, name), copy).catch((e) => refuse('write', copy, e));
  return { job: join(copy, job), keptIn };
}
