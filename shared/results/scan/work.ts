/** A computation that can be put down between steps. It yields the share that is done. */
export type Work<Result> = Generator<number, Result, void>;

/** Does `work` as the stretch from `from` to `to` of something greater. */
export function* portion<Result>(work: Work<Result>, from: number, to: number): Work<Result> {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
    yield from + step.value * (to - from);
  }
}

/** Does one piece of work for each item in turn. */
export function* each<Item, Result>(
  items: readonly Item[],
  start: (item: Item) => Work<Result>,
): Work<Result[]> {
  const results: Result[] = [];
  for (const [i, item] of items.entries())
    results.push(yield* portion(start(item), i / items.length, (i + 1) / items.length));
  return results;
}

type Entry<Result> = { state: { work: Work<Result> } | { result: Result } | { error: unknown } };

/** The work asked for last, finished or not. Those who ask for the same share it. */
export class WorkCache<Result> {
  private readonly entries = new Map<string, Entry<Result>>();

  constructor(private readonly limit: number) {}

  *get(identity: unknown, start: () => Work<Result>): Work<Result> {
    const key = JSON.stringify(identity);
    const entry = this.entries.get(key) ?? { state: { work: start() } };
    this.entries.delete(key);
    this.entries.set(key, entry);
    if (this.entries.size > this.limit) this.entries.delete(this.entries.keys().next().value!);

    while ('work' in entry.state) {
      try {
        const step = entry.state.work.next();
        if (step.done) entry.state = { result: step.value };
        else yield step.value;
      } catch (error) {
        entry.state = { error };
        this.entries.delete(key);
      }
    }
    if ('error' in entry.state) throw entry.state.error;
    return entry.state.result;
  }
}
