import type { Node } from '../../clang/tree';
import { between, lowerBound, upperBound, Varying, varyingIn, within } from '../algebra/bounds';
import { withEffort } from '../algebra/effort';
import { nextId, of, ZERO, type Polynomial, type Unknown } from '../algebra/polynomial';
import { isReal, layoutOf } from '../walk/layout';
import { OutOfSteps } from '../walk/machine';
import { Pointer, type Launch } from '../walk/model';
import { Walker, type Loop } from '../walk/walker';
import { oneOf, unknown } from './arithmetic';
import { Footprint } from './footprint';

const MOST_STEPS = 60_000;
const MOST_EFFORT = 200_000;
/** A loop that halves or doubles ends within this. One that data ends is sampled. */
const UNROLLED = { passes: 40, undecided: 12, ofData: 3 };

/** One number that a loop changes: a lane of a variable, or a pointer's offset. */
interface Moving {
  readonly declared: Node;
  readonly lane: number;
  readonly scalar: string;
  readonly start: Polynomial;
  /** Stands for its value as a pass begins. */
  readonly before: Varying;
  /** Its value as that pass ends. */
  after?: Polynomial;
}

function dependsOn(x: Polynomial, test: (unknown: Varying) => boolean): boolean {
  const pending = new Set(varyingIn(x));
  for (const part of pending) {
    if (test(part)) return true;
    for (const parent of part.traits.from?.flatMap(varyingIn) ?? []) pending.add(parent);
  }
  return false;
}

/** Whether a pass either leaves it alone, or sets it to what does not depend on it. */
function isReplaced(after: Polynomial, before: Varying, depth = 0): boolean {
  if (after.key === of(before).key || !dependsOn(after, (part) => part === before)) return true;
  const [only] = varyingIn(after);
  const { chosen, from = [] } = only!.traits;
  return (
    depth < 8 &&
    !!chosen &&
    after.key === of(only!).key &&
    from.every((x) => isReplaced(x, before, depth + 1))
  );
}

/** Follows all work-items at once. A loop is followed for one pass that stands for all. */
class Tracer extends Walker<Polynomial> {
  constructor(
    launch: Launch,
    readonly footprint: Footprint,
  ) {
    super(launch, footprint);
  }

  private held({ declared, lane }: Pick<Moving, 'declared' | 'lane'>): Polynomial | undefined {
    const value = this.state?.variables.get(declared)?.[lane];
    return value instanceof Pointer ? value.offset : value;
  }

  private set(moving: readonly Moving[], valueOf: (one: Moving) => Polynomial): void {
    const { variables } = this.state!;
    for (const one of moving) {
      const lanes = [...variables.get(one.declared)!];
      const old = lanes[one.lane];
      lanes[one.lane] = old instanceof Pointer ? new Pointer(old.base, valueOf(one)) : valueOf(one);
      variables.set(one.declared, lanes);
    }
  }

  /** Tries one pass from these values, and gives the values and the path at its end. */
  private tried(loop: Loop, moving: readonly Moving[], valueOf: (one: Moving) => Polynomial) {
    this.footprint.muted++;
    const result = this.aside(() => {
      this.set(moving, valueOf);
      [this.state] = this.branch(loop.condition);
      if (this.state) this.pass(loop);
      return { values: moving.map((one) => this.held(one)), path: this.path };
    });
    this.footprint.muted--;
    return result;
  }

  /** The path on which a pass begins. `i != n` ends a loop as `i < n` does. */
  private entered({ condition }: Loop, counter: Unknown) {
    if (condition.operator !== '!=') return this.branch(condition)[0];
    const [a, b] = condition.children
      .map((side) => this.value(side)[0])
      .map((x) => (x instanceof Pointer ? x.offset : x!));
    const sign = Math.sign(a!.minus(b!).split(counter).slope.value ?? 0);
    return this.divide(
      this.domain.compare(sign ? (sign > 0 ? '<' : '>') : '!=', a!, b!, 'long', this.path),
    )[0];
  }

  private unrolled(loop: Loop, byData: boolean): void {
    const { footprint } = this;
    const limit = byData ? UNROLLED.ofData : UNROLLED.undecided;
    footprint.loose += Number(byData);
    const ended = this.unroll(loop, (passes, undecided) => {
      if (!footprint.muted) footprint.work = footprint.work.plus(footprint.passes);
      return passes >= UNROLLED.passes || undecided >= limit;
    });
    footprint.loose -= Number(byData);
    if (ended) footprint.bounded.add(loop.node);
  }

  protected loop(loop: Loop): void {
    if (!this.state) return;
    const { footprint, path } = this;
    const firstInside = nextId();
    const moving = this.changedBy(loop).flatMap((declared) =>
      layoutOf(declared.type).lanes.map(({ scalar }, lane): Moving => {
        const before = new Varying(() => [], { real: isReal(scalar) });
        return {
          declared,
          lane,
          scalar,
          start: this.held({ declared, lane }) ?? unknown(scalar),
          before,
        };
      }),
    );
    const trial = this.tried(loop, moving, ({ before }) => of(before));
    moving.forEach((one, i) => (one.after = trial.values[i] ?? of(one.before)));
    const stepOf = ({ after, before }: Moving) => after!.minus(of(before));
    const isSteady = (one: Moving) => varyingIn(stepOf(one)).every(({ id }) => id < firstInside);
    const uneven = moving.filter((one) => !isSteady(one) && !isReal(one.scalar));

    const counter = new Varying((self) => [self], { counts: true });
    const at = (pass: Polynomial, others: (one: Moving) => Polynomial) => (one: Moving) =>
      isSteady(one) ? one.start.plus(stepOf(one).times(pass)) : others(one);
    const anything = ({ scalar, start, after }: Moving) => unknown(scalar, [start, after!]);
    footprint.muted++;
    const inside = this.aside(() => {
      this.set(moving, at(of(counter), anything));
      return this.entered(loop, counter)?.path;
    });
    footprint.muted--;
    if (!inside) return;
    const passes = upperBound(of(counter), inside)?.plus(1);

    // Such as `stride *= 2`: the same for all work-items, but by no equal steps.
    const isSequence = ({ start, after, before }: Moving) =>
      start.value !== undefined &&
      !isReplaced(after!, before) &&
      !dependsOn(
        after!,
        (part) => part !== before && (!part.traits.from?.length || !!part.traits.chosen),
      );
    if (!passes || (uneven.some(isSequence) && passes.value! <= UNROLLED.passes)) {
      const byData =
        !uneven.some(isSequence) && inside.slice(path.length).every((fact) => !fact.has(counter));
      return this.unrolled(loop, !passes && byData);
    }

    const ranges = new Map<Moving, Polynomial>();
    const replaced = uneven.filter(({ after, before }) => isReplaced(after!, before));
    if (replaced.length) {
      const { values, path: there } = this.tried(
        loop,
        moving,
        at(of(counter), (one) => (replaced.includes(one) ? one.start : anything(one))),
      );
      for (const one of replaced) {
        const value = values[moving.indexOf(one)] ?? one.start;
        ranges.set(
          one,
          oneOf(
            [
              [one.start, path],
              [value, there],
            ],
            false,
            { related: false },
          ),
        );
      }
    }
    const ranged = (count: Polynomial) => (one: Moving) => {
      if (ranges.has(one)) return ranges.get(one)!;
      const traits = { real: isReal(one.scalar), from: [one.start, one.after!] };
      const define = (self: Polynomial) => {
        const bounds = (x: Polynomial) =>
          [lowerBound, upperBound].map((bound) => bound(x, trial.path, !traits.real));
        const [least, most] = bounds(stepOf(one));
        const [low, high] = bounds(one.after!);
        const [from, to] = [lowerBound, upperBound].map((bound) =>
          bound(one.start, path, !traits.real),
        );
        return [
          ...within(
            self.minus(one.start),
            least && (least.value! < 0 ? least.times(count) : ZERO),
            most && (most.value! > 0 ? most.times(count) : ZERO),
          ),
          ...within(
            self,
            low && from && (low.value! < from.value! ? low : from),
            high && to && (high.value! > to.value! ? high : to),
          ),
        ];
      };
      return of(new Varying(define, traits));
    };

    const outer = footprint.passes;
    footprint.passes = outer.times(passes);
    if (!footprint.muted) {
      footprint.work = footprint.work.plus(footprint.passes);
      footprint.loops.push({ counter, test: inside.slice(path.length), passes });
      footprint.bounded.add(loop.node);
    }
    const entry = { variables: new Map(this.state.variables), path };
    this.set(moving, at(of(counter), ranged(passes.minus(1))));
    this.state = this.entered(loop, counter);
    const broken = this.state && this.pass(loop);
    footprint.passes = outer;

    this.state = entry;
    const uniform = inside.slice(path.length).every((fact) => varyingIn(fact).length === 1);
    this.set(moving, at(uniform ? passes : between(0, passes), ranged(passes)));
    this.state = this.merged(broken, this.state);
  }
}

export function trace(launch: Launch): Footprint {
  const footprint = new Footprint(launch);
  const tracer = new Tracer(launch, footprint);
  tracer.mostSteps = MOST_STEPS;
  try {
    const isWhole = withEffort(MOST_EFFORT, () => (tracer.walk(), true));
    tracer.partial ||= !isWhole;
  } catch (error) {
    // A sum of thousands of terms is a tree too deep for the stack.
    if (!(error instanceof OutOfSteps || error instanceof RangeError)) throw error;
    tracer.partial = true;
  }
  footprint.partial = tracer.partial;
  return footprint;
}
