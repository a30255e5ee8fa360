/** The least and the most that a polynomial can be, in terms of the params. */
import { withEffort } from './effort';
import { floorOf, quotientOf } from './params';
import { isParam, nextId, of, type Polynomial, type Unknown } from './polynomial';

/** Polynomials that are known to be 0 or more. */
export type Facts = readonly Polynomial[];
export type Interval = readonly [low: number, high: number];

export interface Traits {
  /** It may have a fraction. */
  readonly real?: boolean;
  /** What it is computed from. */
  readonly from?: readonly Polynomial[];
  /** It is one of those that it is computed from. */
  readonly chosen?: boolean;
  /** It is an id on this axis. */
  readonly axis?: number;
  /** It counts the passes of a loop. */
  readonly counts?: boolean;
  /** It was read from the buffer of this name. */
  readonly source?: string;
  /** Of a truth value: what holds where it is true, and where it is false. */
  readonly implies?: readonly [Facts, Facts];
}

/** A quantity that differs between work-items, passes or data. What bounds it is found on demand. */
export class Varying implements Unknown {
  readonly id = nextId();
  /** A bit for each axis whose ids it depends on. */
  readonly axes: number;
  /** The buffers whose contents it depends on. */
  readonly sources: ReadonlySet<string>;
  /** Shares a bit with whatever it may be related to. */
  readonly kin: number;
  private known?: Facts;
  private range?: Interval;

  constructor(
    private readonly define: (self: Polynomial) => Facts,
    readonly traits: Traits = {},
  ) {
    const { axis, source, from = [] } = traits;
    const parents = from.flatMap(varyingIn);
    this.axes = parents.reduce((all, { axes }) => all | axes, axis === undefined ? 0 : 1 << axis);
    this.kin = parents.reduce((all, { kin }) => all | kin, 0) || 1 << (this.id % 31);
    this.sources = new Set(source ? [source] : parents.flatMap(({ sources }) => [...sources]));
  }

  get facts(): Facts {
    return (this.known ??= this.define(of(this)));
  }

  get interval(): Interval {
    if (this.range) return this.range;
    let [low, high] = [-Infinity, Infinity];
    for (const fact of this.facts) {
      const { slope, rest } = fact.split(this);
      const limit = -intervalOf(rest)[1] / slope.value!;
      if (slope.value! > 0) low = Math.max(low, limit);
      if (slope.value! < 0) high = Math.min(high, limit);
    }
    return (this.range = this.traits.real ? [low, high] : [Math.ceil(low), Math.floor(high)]);
  }
}

export const varyingIn = (x: Polynomial): Varying[] =>
  x.unknowns.filter((unknown) => !isParam(unknown)) as Varying[];

type Limit = Polynomial | number | undefined;

/** The facts that put `self` between two limits. An absent or infinite one is left out. */
export function within(self: Polynomial, low: Limit, high: Limit): Polynomial[] {
  const given = (limit: Limit): limit is Polynomial | number =>
    typeof limit === 'object' || Number.isFinite(limit);
  return [...(given(low) ? [self.minus(low)] : []), ...(given(high) ? [of(high).minus(self)] : [])];
}

export const between = (low: Limit, high: Limit, traits?: Traits): Polynomial =>
  of(new Varying((self) => within(self, low, high), traits));

export function intervalProduct([a, b]: Interval, [c, d]: Interval): Interval {
  const corners = [a * c, a * d, b * c, b * d].map((corner) => corner || 0);
  return [Math.min(...corners), Math.max(...corners)];
}

/** A quick and loose answer, in numbers. */
export function intervalOf(x: Polynomial): Interval {
  if (x.value !== undefined) return [x.value, x.value];
  let [low, high] = [0, 0];
  for (const { coefficient, factors } of x.terms) {
    let term: Interval = [coefficient, coefficient];
    for (const [unknown, power] of factors) {
      const known = unknown.value! ** power;
      if (isParam(unknown)) term = intervalProduct(term, [known, known]);
      else
        for (let i = 0; i < power; i++) term = intervalProduct(term, (unknown as Varying).interval);
    }
    [low, high] = [low + term[0], high + term[1]];
  }
  return [low, high];
}

const MOST_CANDIDATES = 6;
const MOST_FACTS = 16;
const MOST_ELIMINATIONS = 48;
const MOST_EFFORT = 40_000;

const kinOf = (x: Polynomial) => varyingIn(x).reduce((all, { kin }) => all | kin, 0);
const clutterOf = ({ unknowns }: Polynomial) =>
  unknowns.filter((unknown) => !isParam(unknown) || 'operands' in unknown).length;
const distinct = (all: Facts) => [...new Map(all.map((x) => [x.key, x])).values()];

/** What `x` is at most, by each of the facts that bound `unknown` on the side that matters. */
function eliminate(x: Polynomial, unknown: Varying, facts: Facts): Polynomial[] {
  const { slope, rest } = x.split(unknown);
  const [low, high] = intervalOf(slope);
  const rising = low >= 0;
  if (!rising && high > 0) {
    const most = intervalProduct([low, high], unknown.interval)[1];
    return Number.isFinite(most) ? [rest.plus(most)] : [];
  }
  return facts.flatMap((fact) => {
    const limit = fact.split(unknown);
    const steepness = limit.slope.value;
    if (!steepness || steepness < 0 !== rising) return [];
    const sign = rising ? 1 : -1;
    const divisor = limit.slope.times(-sign);
    const moved =
      limit.rest.value !== undefined && !unknown.traits.real
        ? slope.times(quotientOf(limit.rest, divisor))
        : (slope.over(divisor) ?? slope.times(1 / divisor.value!)).times(limit.rest);
    return rest.plus(moved.times(sign));
  });
}

/**
 * The most that `x` can be where the facts hold, if anything bounds it. This is Fourier and
 * Motzkin's elimination, newest unknown first. Of several bounds, it gives the one that is least
 * for the params' present values.
 */
export function upperBound(x: Polynomial, given: Facts, whole = true): Polynomial | undefined {
  return x.value === undefined ? withEffort(MOST_EFFORT, () => eliminateAll(x, given, whole)) : x;
}

function eliminateAll(x: Polynomial, given: Facts, whole: boolean): Polynomial | undefined {
  let kin = kinOf(x);
  for (const fact of [...given].reverse()) if (kinOf(fact) & kin) kin |= kinOf(fact);
  let facts = given.filter((fact) => kinOf(fact) & kin).slice(-MOST_FACTS);
  let candidates = [x];
  for (let round = 0; candidates.some(({ value }) => value === undefined); round++) {
    if (round === MOST_ELIMINATIONS) {
      candidates = candidates
        .map((c) => intervalOf(c)[1])
        .filter(Number.isFinite)
        .map(of);
      break;
    }
    const newest = [...candidates, ...facts]
      .flatMap(varyingIn)
      .reduce((a, b) => (b.id > a.id ? b : a));
    const limits = [...facts.filter((fact) => fact.has(newest)), ...newest.facts];
    const without = (y: Polynomial) => (y.has(newest) ? eliminate(y, newest, limits) : [y]);
    candidates = distinct(candidates.flatMap(without));
    if (candidates.length > MOST_CANDIDATES) {
      const highs = new Map(candidates.map((c) => [c, intervalOf(c)[1]]));
      candidates = candidates
        .sort((a, b) => highs.get(a)! - highs.get(b)! || clutterOf(a) - clutterOf(b))
        .slice(0, MOST_CANDIDATES);
    }
    facts = distinct(facts.flatMap(without))
      .filter(
        (fact) =>
          fact.value === undefined && (intervalOf(fact)[0] < 0 || fact.unknowns.some(isParam)),
      )
      .slice(0, MOST_FACTS);
  }
  // Of equals, the plainest that follows the params: a number may hold only for their present values.
  const rank = (y: Polynomial) =>
    y.constant === undefined ? clutterOf(y) : Number.MAX_SAFE_INTEGER;
  const rounded = whole ? candidates.map(floorOf) : candidates;
  return rounded.sort((a, b) => a.value! - b.value! || rank(a) - rank(b))[0];
}

export const lowerBound = (x: Polynomial, facts: Facts, whole = true): Polynomial | undefined =>
  upperBound(x.times(-1), facts, whole)?.times(-1);

/** Whether `x >= 0` follows from the facts. */
export function holds(x: Polynomial, facts: Facts, whole = true): boolean {
  const [low, high] = intervalOf(x);
  return low >= 0 || (high >= 0 && (lowerBound(x, facts, whole)?.value ?? -1) >= 0);
}
