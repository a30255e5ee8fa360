import type { Lane } from './trial-runner';

/** A worker keeps its last programs, and this many candidates may wait for it to save a build. */
const QUEUED = 4;

/** Deals candidates to lanes, so that those with the same program meet the lane that has built it. */
export class Dealer<Item> {
  private readonly queues = new Map<Lane, Item[]>();
  private readonly builders = new Map<string, Lane>();

  constructor(
    private readonly programOf: (item: Item) => string,
    private readonly draw: () => Item | undefined,
  ) {}

  next(lane: Lane): Item | undefined {
    if (!this.queues.has(lane)) this.queues.set(lane, []);
    const waiting = this.queues.get(lane)!.shift();
    if (waiting) return waiting;
    for (let item; (item = this.draw());) {
      const program = this.programOf(item);
      const builder = this.builders.get(program);
      const queue = builder && builder !== lane && this.queues.get(builder);
      if (queue && queue.length < QUEUED) {
        queue.push(item);
        continue;
      }
      this.builders.set(program, lane);
      return item;
    }
    // A second build beats an idle lane.
    return [...this.queues.values()].find(({ length }) => length)?.shift();
  }
}
