import { stat } from 'node:fs/promises';

const INTERVAL_MS = 400;

export const stampOf = (path: string): Promise<string> =>
  stat(path).then(
    ({ ino, size, mtimeMs, ctimeMs }) => [ino, size, mtimeMs, ctimeMs].join(),
    () => 'missing',
  );

/**
 * Polls, because the system's notifications miss network drives, the targets of links, and folders
 * that a checkout deletes and makes again. A new path is reported once, in case it changed
 * between being read and being watched.
 */
export class Watcher {
  private stamps = new Map<string, string | undefined>();

  constructor(private readonly onChange: (paths: string[]) => void) {
    this.schedule();
  }

  watch(paths: readonly string[]): void {
    this.stamps = new Map(paths.map((path) => [path, this.stamps.get(path)]));
  }

  private schedule(): void {
    setTimeout(() => void this.poll(), INTERVAL_MS).unref();
  }

  private async poll(): Promise<void> {
    const changed = [];
    for (const path of [...this.stamps.keys()]) {
      const stamp = await stampOf(path);
      if (!this.stamps.has(path) || this.stamps.get(path) === stamp) continue;
      this.stamps.set(path, stamp);
      changed.push(path);
    }
    if (changed.length) this.onChange(changed);
    this.schedule();
  }
}
