import { cp, mkdir, mkdtemp, readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { PURPOSES, type Example, type ExampleCopy } from '../shared/ipc/files';
import { JOB_SUFFIX } from '../shared/job/schema';
import { fail } from '../shared/problem';
import { refuse, unlessMissing } from './documents';

const SIMPLEST = 'saxpy';
const APPLICATION = 'main.c';
const HEADING = new RegExp(`^// (.+), to (${PURPOSES.join('|')}): (.*)`);

/** An example is a folder with a job of its name, or with an application. */
async function mainFileOf(folder: string, name: string): Promise<string | undefined> {
  const files = await readdir(join(folder, name)).catch((): string[] => []);
  return [name + JOB_SUFFIX, APPLICATION].find((file) => files.includes(file));
}

/** Each is described by its main file's first line: `// Title, to PURPOSE: summary`. */
export async function listExamples(folder: string): Promise<Example[]> {
  const examples: Example[] = [];
  for (const name of await readdir(folder)) {
    const file = await mainFileOf(folder, name);
    if (!file) continue;
    const text = await readFile(join(folder, name, file), 'utf8');
    const [, title = name, purpose = 'run', rest = ''] = HEADING.exec(text) ?? [];
    const summary = rest.replace(/^./, (first) => first.toUpperCase());
    examples.push({ name, title, summary, purpose: purpose as Example['purpose'] });
  }
  const rank = ({ name, purpose }: Example) => (name === SIMPLEST ? -1 : PURPOSES.indexOf(purpose));
  return examples.sort((a, b) => rank(a) - rank(b) || a.title.localeCompare(b.title));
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
  const main = (await mainFileOf(folder, name)) ?? fail('input', `There is no example ${name}.`);
  const copy = join(copies, name);
  const keptIn = await restore(join(folder, name), copy).catch((e) => refuse('write', copy, e));
  const file = join(copy, main);
  // An application's opening comment says how to build it.
  const command = /^\/\/ +(cc .*)/m.exec(await readFile(file, 'utf8'))?.[1];
  return { file, command, keptIn };
}
