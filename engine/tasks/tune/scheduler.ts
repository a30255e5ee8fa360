import type { TrialRunner } from './trial-runner';

/** A worker keeps its last programs, and this many candidates may wait for it to save a build. */
const QUEUED = 4;

/** Hands candidates to runners, so that those with the same program meet the runner that has built it. */
export class Scheduler<Item> {
  private readonly queues = new Map<TrialRunner, Item[]>();
  private readonly builders = new Map<string, TrialRunner>();
  /** Left undone by runners that have gone. */
  private readonly returned: Item[] = [];
  private drained = false;

  constructor(
    private readonly programOf: (item: Item) => string,
    private readonly draw: () => Item | undefined,
  ) {}

  /** It has nothing more to hand out. */
  get finished(): boolean {
    const waiting = [this.returned, ...this.queues.values()];
    return this.drained && waiting.every(({ length }) => !length);
  }

  /** Gives others what waited for the runner, and the item that it did not finish. */
  retire(runner: TrialRunner, unfinished?: Item): void {
    this.returned.push(...(unfinished ? [unfinished] : []), ...(this.queues.get(runner) ?? []));
    this.queues.delete(runner);
  }

  next(runner: TrialRunner): Item | undefined {
    if (!this.queues.has(runner)) this.queues.set(runner, []);
    const waiting = this.returned.shift() ?? this.queues.get(runner)!.shift();
    if (waiting) return waiting;
    for (let item; (item = this.draw());) {
      const program = this.programOf(item);
      const builder = this.builders.get(program);
      const queue = builder && builder !== runner && this.queues.get(builder);
      if (queue && queue.length < QUEUED) {
        queue.push(item);
        continue;
      }
      this.builders.set(program, runner);
      return item;
    }
    this.drained = true;
    // A second build beats an idle runner.
    return [...this.queues.values()].find(({ length }) => length)?.shift();
  }
}
