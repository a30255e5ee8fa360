import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { findFormat } from '../../shared/data/formats';
import { baseName, relativePath, withSuffix } from '../../shared/paths';
import { ProblemError, problemsOf, type JobPath } from '../../shared/problem';
import { nearest } from '../../shared/text/suggest';
import { InputFile } from './files';
import { MAX_FIXES } from './reading';

const MAX_FOLDERS = 200;

function entriesOf(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !name.startsWith('.'));
  } catch {
    return [];
  }
}

/** The file under its own name in the job's folder or just below, and those that are named much as it is. */
function lookAlikes(folder: string, path: string): string[] {
  const name = baseName(path);
  const below = entriesOf(folder).filter((entry) => entry.isDirectory());
  const moved = ['', ...below.slice(0, MAX_FOLDERS).map((entry) => entry.name)]
    .map((inner) => join(folder, inner, name))
    .filter(existsSync);
  const stem = (file: string) => withSuffix(file, '').toLowerCase();
  const beside = entriesOf(dirname(path))
    .filter((entry) => entry.isFile() && findFormat(entry.name))
    .map((entry) => entry.name);
  // Windows hides the last ending, so a file that looks like x.csv may be x.csv.txt.
  const alike = beside.filter((other) => [stem(name), name.toLowerCase()].includes(stem(other)));
  const near = nearest(name, beside) ?? [];
  return [
    ...new Set([...moved, ...[alike, near].flat().map((other) => join(dirname(path), other))]),
  ];
}

/** Refuses a job's data file that is not there, with a fix for each that may be meant. `path` is where the job names it. */
export function checkPresent(folder: string, name: string, path: JobPath): void {
  const file = resolve(folder, name);
  if (existsSync(file)) return;
  try {
    new InputFile(file);
  } catch (error) {
    const fixes = lookAlikes(folder, file)
      .slice(0, MAX_FIXES)
      .map((other) => relativePath(folder, other))
      .map((value) => ({ title: `Read ${value}`, job: [{ path, value }] }));
    throw new ProblemError(problemsOf(error).map((problem) => ({ ...problem, path, fixes })));
  }
}
