import { LIMITS } from '../../../../shared/limits';
import type { Axis, Configuration, SpaceSummary } from '../../../../shared/tune/model';
import { Random } from './random';

/** An index into each axis's values. */
export type Point = readonly number[];

export interface Condition {
  /** The last axis that it reads, so that a walk can turn back there. */
  readonly depth: number;
  readonly holds: (point: Point) => boolean;
  /** The axes that it reads, and whether it can still hold with those up to `depth` as they are. */
  readonly early?: {
    readonly axes: readonly number[];
    mayHold(point: Point, depth: number): boolean;
  };
}

export interface SpaceSpec {
  readonly axes: readonly Axis[];
  readonly conditions: readonly Condition[];
  /** Quantities that follow from a point, and may explain its speed better than any one axis. */
  readonly derived: readonly ((point: Point) => number)[];
}

/** Each takes a fraction of a second. */
const EFFORT = { listing: 1_000_000, estimate: 20_000, draws: 2000, walks: 200, walk: 5000 };

export const keyOf = (point: Point): string => point.join();

/** The combinations that meet a search's conditions. A large space is sampled, and never listed. */
export class Space {
  readonly axes: readonly Axis[];
  /** Every valid point in order, unless there are too many to list. */
  readonly points: readonly Point[] | undefined;
  readonly summary: Omit<SpaceSummary, 'localSizes'>;
  /** For each axis, what a walk must meet to go on from there. */
  private readonly testsAt: ((point: Point) => boolean)[][];

  constructor(private readonly spec: SpaceSpec) {
    const axes = (this.axes = spec.axes);
    this.testsAt = axes.map((_, i) =>
      spec.conditions.flatMap(({ depth, holds, early }) => {
        if (depth === i) return holds;
        return early?.axes.includes(i) ? (point: Point) => early.mayHold(point, i) : [];
      }),
    );
    const found: Point[] = [];
    const whole = this.walk(EFFORT.listing, (point) => found.push([...point]) <= LIMITS.trials);
    this.points = whole ? found : undefined;
    const size = axes.reduce((product, { values }) => product * values.length, 1);
    const valid = whole ? found.length : Math.max(1, found.length, this.estimate(size));
    this.summary = { axes, size, valid, exact: whole };
  }

  allows(point: Point): boolean {
    return this.spec.conditions.every(({ holds }) => holds(point));
  }

  configuration(point: Point): Configuration {
    return Object.fromEntries(this.axes.map(({ name, values }, i) => [name, values[point[i]!]!]));
  }

  /** Nothing for a configuration that is outside the space. */
  find(params: Configuration): Point | undefined {
    const point = this.axes.map(({ name, values }) => values.indexOf(params[name]!));
    return !point.includes(-1) && this.allows(point) ? point : undefined;
  }

  features(point: Point): number[] {
    return [...point, ...this.spec.derived.map((quantity) => quantity(point))];
  }

  /** A valid point that is `wanted`. Nothing if a long look finds none. */
  sample(random: Random, wanted: (point: Point) => boolean): Point | undefined {
    for (let draw = 0; draw < EFFORT.draws; draw++) {
      const point = this.draw(random);
      if (this.allows(point) && wanted(point)) return point;
    }
    if (this.points) return this.points.find(wanted);
    // Valid points are rare here. A walk finds them, though not all with the same chance.
    let found: Point | undefined;
    const visit = (point: Point) => !(found = wanted(point) ? [...point] : undefined);
    for (let walk = 0; walk < EFFORT.walks && !found; walk++) this.walk(EFFORT.walk, visit, random);
    return found;
  }

  /** Up to `count` valid points from all over the space, the same ones each time. */
  spread(count: number): readonly Point[] {
    const { points } = this;
    if (points && points.length <= count) return points;
    const random = new Random(0);
    const drawn = Array.from({ length: count }, () => this.draw(random));
    return points
      ? [points[0]!, points.at(-1)!, ...drawn.slice(2)]
      : drawn.filter((point) => this.allows(point));
  }

  /** Any point, which is valid for certain only in a listed space. */
  draw(random: Random): Point {
    if (this.points?.length) return random.pick(this.points);
    return this.axes.map(({ values }) => random.below(values.length));
  }

  private estimate(size: number): number {
    const random = new Random(0);
    let hits = 0;
    for (let draw = 0; draw < EFFORT.estimate; draw++) if (this.allows(this.draw(random))) hits++;
    return Math.round((size * hits) / EFFORT.estimate);
  }

  /** Visits valid points until `visit` says no or the steps run out. Whether it saw them all. */
  private walk(steps: number, visit: (point: Point) => boolean, random?: Random): boolean {
    const point = this.axes.map(() => 0);
    const descend = (depth: number): boolean => {
      if (depth === point.length) return visit(point);
      const { length } = this.axes[depth]!.values;
      const first = random?.below(length) ?? 0;
      for (let i = 0; i < length; i++) {
        if (--steps < 0) return false;
        point[depth] = (first + i) % length;
        const valid = this.testsAt[depth]!.every((test) => test(point));
        if (valid && !descend(depth + 1)) return false;
      }
      return true;
    };
    return descend(0);
  }
}
