import { createHash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import type { ListedDevice } from '../../../shared/device/model';
import { peaksSchema, type Peaks } from '../../../shared/peaks/model';
import { fail } from '../../../shared/problem';
import { readStored } from '../../../shared/stored';
import { decodeText } from '../../../shared/text/utf8';
import { writeWhole } from '../../data/files';
import { fileErrorReason, explainFileErrors } from '../../source/documents';

const FORMAT = {
  what: "a device's peaks",
  version: 1,
  schema: peaksSchema
    .extend({ version: z.literal(1) })
    .transform(({ version: _, ...peaks }) => peaks),
};

/** The name is for people, and the hash tells apart hosts, platforms and twins. */
export function peaksPath(dataFolder: string, { name, key }: ListedDevice): string {
  const hash = createHash('sha256').update(key).digest('hex').slice(0, 12);
  const label = `${name.slice(0, 48)} ${hash}`;
  return join(dataFolder, 'peaks', `${label.replace(/\W+/g, '-')}.json`);
}

/** `undefined` if there is no such file. One that it throws on must not be replaced. */
export async function readPeaks(path: string): Promise<Peaks | undefined> {
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) =>
    error.code === 'ENOENT'
      ? undefined
      : fail('input', `Can't read ${path}: ${fileErrorReason(error)}.`),
  );
  return bytes && readStored(decodeText(bytes), path, FORMAT);
}

export function writePeaks(path: string, device: ListedDevice, peaks: Peaks): void {
  const { name, platform, host } = device;
  const stored = { version: FORMAT.version, device: { name, platform, host }, ...peaks };
  explainFileErrors(`Can't write ${path}`, () => mkdirSync(dirname(path), { recursive: true }));
  writeWhole(path, `${JSON.stringify(stored, null, 2)}\n`);
}
