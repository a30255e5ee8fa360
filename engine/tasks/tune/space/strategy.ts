import type { Random } from './random';
import { keyOf, type Point, type Space } from './space';

export interface Observation {
  readonly point: Point;
  /** `Infinity` for a candidate that failed. */
  readonly ns: number;
}

/** What a search has done so far. Several points are under trial at once. */
export class Observations {
  readonly observations: Observation[] = [];
  private readonly taken = new Set<string>();

  /** The points that are done or under way. */
  get count(): number {
    return this.taken.size;
  }

  readonly untried = (point: Point): boolean => !this.taken.has(keyOf(point));

  take(point: Point): void {
    this.taken.add(keyOf(point));
  }

  learn(point: Point, ns = Infinity): void {
    this.take(point);
    this.observations.push({ point, ns });
  }
}

/** Makes the function that gives an untried point, or nothing once there is none. */
export type Strategy = (
  space: Space,
  past: Observations,
  random: Random,
) => () => Point | undefined;
