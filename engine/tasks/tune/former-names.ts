import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { readStored } from '../../../shared/stored';
import { writeWhole } from '../../data/files';

/** For each path that a job has or names, what that string was before the job was moved. */
export type FormerNames = ReadonlyMap<string, string>;

const FORMAT = {
  what: "a moved job's former names",
  version: 1,
  schema: z.object({ names: z.array(z.array(z.tuple([z.string(), z.string()]))) }),
};

const fileOf = (folder: string, job: string) =>
  join(folder, 'moved', `${createHash('sha256').update(job).digest('hex').slice(0, 16)}.json`);

/** One for each move of the job, the last first. */
export function formerNames(folder: string, job: string): FormerNames[] {
  const file = fileOf(folder, job);
  if (!fs.existsSync(file)) return [];
  const { names } = readStored(fs.readFileSync(file, 'utf8'), file, FORMAT);
  return names.map((pairs) => new Map(pairs));
}

/**
 * Saved results are filed under a digest of all that they depend on, paths included. Only a search
 * knows the rest, so a move leaves a note, with which the next search finds them.
 */
export function noteMove(folder: string, from: string, to: string, respelt: FormerNames): void {
  const last = new Map([...respelt, [to, from]]);
  const earlier = formerNames(folder, from).map((names) => [
    ...names,
    ...[...last].map(([now, before]) => [now, names.get(before) ?? before]),
  ]);
  const file = fileOf(folder, to);
  fs.mkdirSync(dirname(file), { recursive: true });
  writeWhole(file, JSON.stringify({ version: FORMAT.version, names: [[...last], ...earlier] }));
}
