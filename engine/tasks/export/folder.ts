import { mkdirSync, statSync, type Stats } from 'node:fs';
import { dirname, join } from 'node:path';
import { fail } from '../../../shared/problem';
import { checkWritable, InputFile, writeWhole } from '../../data/files';
import { explainFileErrors } from '../../source/documents';

/** The pieces of each file, by its path in the folder. */
export type Files = ReadonlyMap<string, readonly Uint8Array[]>;

const statOf = (path: string) =>
  explainFileErrors(`Can't write ${path}`, () => statSync(path, { throwIfNoEntry: false }));

function holds(path: string, stats: Stats, pieces: readonly Uint8Array[]): boolean {
  if (!stats.isFile() || stats.size !== pieces.reduce((sum, { length }) => sum + length, 0))
    return false;
  const file = new InputFile(path);
  let position = 0;
  return pieces.every((piece) =>
    file.bytes((position += piece.length) - piece.length, piece.length).equals(piece),
  );
}

/** Sorts out the files that the folder lacks, and those that it has with other contents. */
export function compareFolder(
  folder: string,
  files: Files,
): { missing: string[]; different: string[] } {
  const [missing, different]: [string[], string[]] = [[], []];
  for (const [name, pieces] of files) {
    const stats = statOf(join(folder, name));
    if (!stats) missing.push(name);
    else if (!holds(join(folder, name), stats, pieces)) different.push(name);
  }
  return { missing, different };
}

/** Not even `force` replaces what the job itself is made of. */
export function protectInputs(
  folder: string,
  names: readonly string[],
  inputs: readonly string[],
): void {
  const identity = (stats?: Stats) => stats && `${stats.dev} ${stats.ino}`;
  const own = new Set(inputs.map((path) => identity(statOf(path))));
  const victim = names
    .map((name) => join(folder, name))
    .find((path) => own.has(identity(statOf(path))));
  if (victim)
    fail(
      'input',
      `The export would replace ${victim}, which the job itself uses. Choose another folder.`,
    );
}

/** No file is written until every one can be. */
export function writeFolder(folder: string, files: Files, names: readonly string[]): void {
  for (const path of names.map((name) => join(folder, name))) {
    explainFileErrors(`Can't make the folder ${dirname(path)}`, () =>
      mkdirSync(dirname(path), { recursive: true }),
    );
    checkWritable(path);
  }
  for (const name of names) {
    writeWhole(join(folder, name), (write) => files.get(name)!.forEach((piece) => write(piece)));
  }
}
