import type { TrialRunner } from './trial-runner';

/** A worker keeps its last programs, and this many candidates may wait for it to save a build. */
const QUEUED = 4;

/** Hands candidates to runners, so that those with the same program meet the runner that has built it. */
export class Scheduler<Item> {
  private readonly queues = new Map<TrialRunner, Item[]>();
  private readonly builders = new Map<string, TrialRunner>();

  constructor(
    private readonly programOf: (item: Item) => string,
    private readonly draw: () => Item | undefined,
  ) {}

  next(runner: TrialRunner): Item | undefined {
    if (!this.queues.has(runner)) this.queues.set(runner, []);
    const waiting = this.queues.get(runner)!.shift();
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
    // A second build beats an idle runner.
    return [...this.queues.values()].find(({ length }) => length)?.shift();
  }
}
