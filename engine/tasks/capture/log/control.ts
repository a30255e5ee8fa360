import { closeSync, openSync, readSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import type { CaptureCounts, CaptureRequest } from '../../../../shared/capture/model';
import { LIMITS } from '../../../../shared/limits';

/** The words of `Control` in capture.h, in order. The kernel's name and the counters follow. */
const WORDS = [
  ...['limit', 'launch', 'withData', 'refusesBinaries', 'replaces'],
  ...['ended', 'bytes', 'ids', 'launches', 'builds', 'failures', 'chosen'],
] as const;
const NAME_BYTES = 4000;
const COUNTER_BYTES = 16384 * 16;

/** Why the recording ended, by the value of `ended`. */
const ENDINGS = [undefined, 'limit', 'disk', 'closed'] as const;

export const controlFile = (folder: string): string => join(folder, 'control');

/** Makes the file that tells the library what to record, and that all its processes count in. */
export function writeControl(folder: string, request: CaptureRequest): void {
  const values: Partial<Record<(typeof WORDS)[number], number | boolean>> = {
    limit: Math.floor(request.limit ?? LIMITS.captureBytes),
    launch: request.launch,
    withData: request.data ?? true,
    refusesBinaries: request.fromSource,
    replaces: !!request.replace,
  };
  const bytes = Buffer.alloc(8 * WORDS.length + NAME_BYTES + COUNTER_BYTES);
  WORDS.forEach((name, i) => bytes.writeBigUInt64LE(BigInt(values[name] ?? 0), 8 * i));
  bytes.write(request.kernel ?? '', 8 * WORDS.length, NAME_BYTES - 1);
  writeFileSync(controlFile(folder), bytes);
}

function withControl<T>(folder: string, action: (fd: number) => T): T {
  const fd = openSync(controlFile(folder), 'r+');
  try {
    return action(fd);
  } finally {
    closeSync(fd);
  }
}

export function readControl(folder: string) {
  const bytes = Buffer.alloc(8 * WORDS.length);
  withControl(folder, (fd) => readSync(fd, bytes, 0, bytes.length, 0));
  const word = (name: (typeof WORDS)[number]) =>
    Number(bytes.readBigUInt64LE(8 * WORDS.indexOf(name)));
  const counts: CaptureCounts = {
    launches: word('launches'),
    builds: word('builds'),
    failures: word('failures'),
    chosen: word('chosen'),
  };
  return { counts, ended: ENDINGS[word('ended')] };
}

/** A process that outlives the capture then only forwards its calls. */
export function closeControl(folder: string): void {
  const closed = Buffer.of(ENDINGS.indexOf('closed'));
  withControl(folder, (fd) => writeSync(fd, closed, 0, 1, 8 * WORDS.indexOf('ended')));
}
