import { stoppable } from '../supervisor/failures';

interface Entry<T> {
  readonly result: Promise<T>;
  readonly controller: AbortController;
  waiting: number;
  done?: boolean;
}

/** Keeps the last few results. Callers share work in progress, which ends when all have left. */
export class SharedWork<T> {
  /** The least recently used comes first. */
  private readonly entries = new Map<string, Entry<T>>();

  constructor(private readonly kept: number) {}

  async get(key: string, work: (signal: AbortSignal) => Promise<T>, signal?: AbortSignal) {
    const entry = this.entries.get(key) ?? this.begin(work);
    this.entries.delete(key);
    this.entries.set(key, entry);
    for (const [oldKey, { done }] of this.entries) {
      if (done && this.entries.size > this.kept) this.entries.delete(oldKey);
    }
    entry.waiting++;
    try {
      return await stoppable(entry.result, signal);
    } finally {
      if (!--entry.waiting && !entry.done) {
        this.entries.delete(key);
        entry.controller.abort();
      }
    }
  }

  stopAll(): void {
    for (const { controller } of this.entries.values()) controller.abort();
    this.entries.clear();
  }

  private begin(work: (signal: AbortSignal) => Promise<T>): Entry<T> {
    const controller = new AbortController();
    const result = work(controller.signal).finally(() => (entry.done = true));
    const entry: Entry<T> = { result, controller, waiting: 0 };
    return entry;
  }
}
