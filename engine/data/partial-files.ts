import { createHash, randomUUID } from 'node:crypto';
import { readdirSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';

/** A folder may be shared with other machines, whose process ids mean nothing here. */
const MACHINE = createHash('sha256').update(hostname()).digest('hex').slice(0, 8);
const PARTIAL = new RegExp(String.raw`^\.clwb-${MACHINE}-(\d+)-[\da-f-]+\.partial$`);

/** A name for a file that is being written. It tells which process answers for it. */
export const newPartialName = (): string =>
  `.clwb-${MACHINE}-${process.pid}-${randomUUID()}.partial`;

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

/** Removes what processes that were killed left half written. */
export function clearAbandoned(folder: string): void {
  try {
    for (const name of readdirSync(folder)) {
      const owner = PARTIAL.exec(name)?.[1];
      if (owner && hasEnded(Number(owner))) rmSync(join(folder, name), { force: true });
    }
  } catch {
    // A folder that can't be listed, or another user's file, must not cost the save.
  }
}
