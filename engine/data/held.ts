import { setTimeout } from 'node:timers/promises';

// On Windows a file can't be renamed or replaced while a virus scanner or an indexer has it open,
// as they do for a moment after each write. Elsewhere these codes mean what they say.
const HELD = new Set(['EPERM', 'EACCES', 'EBUSY']);
/** Two and a half seconds in all. */
const PAUSES_MS = [10, 20, 40, 80, 160, 320, 640, 1280];

/** How long to wait before the next try. Throws `error` if there is to be none. */
function pauseAfter(error: unknown, failures: number): number {
  const held = process.platform === 'win32' && HELD.has((error as NodeJS.ErrnoException).code!);
  if (!held || failures >= PAUSES_MS.length) throw error;
  return PAUSES_MS[failures]!;
}

/** Carries out a rename, or a write that ends in one, again while another program holds the file. */
export async function onceFree(rename: () => Promise<void>): Promise<void> {
  for (let failures = 0; ; failures++) {
    try {
      return await rename();
    } catch (error) {
      await setTimeout(pauseAfter(error, failures));
    }
  }
}

export function onceFreeSync(rename: () => void): void {
  for (let failures = 0; ; failures++) {
    try {
      return rename();
    } catch (error) {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseAfter(error, failures));
    }
  }
}
