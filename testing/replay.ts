import { Random } from '../engine/tasks/tune/space/random';
import type { Point, Space } from '../engine/tasks/tune/space/space';
import { SEARCHES } from '../engine/tasks/tune/space/strategies';
import { Observations } from '../engine/tasks/tune/space/strategy';
import type { StrategyName } from '../shared/tune/model';

export interface Replay {
  readonly strategy: StrategyName;
  readonly seed: number;
  readonly trials: number;
  /** A result is known only once this many candidates are under way. */
  readonly workers?: number;
}

/** Runs a strategy against known times. Gives the points in the order tried. */
export function replay(
  space: Space,
  timeOf: (point: Point) => number,
  { strategy, seed, trials, workers = 1 }: Replay,
): Point[] {
  const past = new Observations();
  const propose = SEARCHES[strategy](space, past, new Random(seed));
  const tried: Point[] = [];
  for (let point; tried.length < trials && (point = propose());) {
    past.take(point);
    const ended = tried[tried.push(point) - workers];
    if (ended) past.learn(ended, timeOf(ended));
  }
  return tried;
}
