import { createHash } from 'node:crypto';
import { mkdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod';
import type { ListedDevice } from '../../shared/device/model';
import { type Peaks, peaksSchema } from '../../shared/peaks/model';
import { fail } from '../../shared/problem';
import { fileErrorReason } from '../source/documents';

const VERSION = 1;
const headSchema = z.object({ version: z.number().int().positive() });

/** The name is for people, and the hash tells apart hosts, platforms and twins. */
export function peaksPath(dataFolder: string, { name, key }: ListedDevice): string {
  const hash = createHash('sha256').update(key).digest('hex').slice(0, 12);
  return join(dataFolder, 'peaks', `${name.replace(/\W+/g, '-').slice(0, 48)}-${hash}.json`);
}

function refuse(path: string, why: string): never {
  return fail('input', `The remembered peaks ${why}, and the file was left as it is.`, {
    file: path,
    hints: ['Move or delete it, and new measurements will be remembered again.'],
  });
}

function parse(path: string, text: string): Peaks {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    refuse(path, 'are damaged (not valid JSON)');
  }
  const version = headSchema.safeParse(json).data?.version ?? refuse(path, 'have no version');
  if (version > VERSION) refuse(path, `are from a newer CL Workbench (format ${version})`);
  const { data, error } = peaksSchema.safeParse(json);
  return data ?? refuse(path, `are damaged (at ${error.issues[0]!.path.join('.')})`);
}

/** `undefined` if there is no such file. */
export async function readPeaks(path: string): Promise<Peaks | undefined> {
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) =>
    error.code === 'ENOENT' || error.code === 'ENOTDIR'
      ? undefined
      : refuse(path, `can't be read (${fileErrorReason(error)})`),
  );
  return bytes && parse(path, new TextDecoder().decode(bytes));
}

/** Throws rather than replace a file that it can't read. */
export async function writePeaks(path: string, device: ListedDevice, peaks: Peaks): Promise<void> {
  await readPeaks(path);
  const { name, platform, host } = device;
  const stored = { version: VERSION, device: { name, platform, host }, ...peaks };
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFileAtomic(path, `${JSON.stringify(stored, null, 2)}\n`);
  } catch (error) {
    fail('input', `The peaks can't be remembered in ${path}: ${fileErrorReason(error)}.`);
  }
}
