/** Finds out which integers are lengths, by following the kernel with telling values. */
import { upperBound, varyingIn, type Facts } from '../algebra/bounds';
import { of, type Polynomial } from '../algebra/polynomial';
import type { Access, Footprint } from '../footprint/footprint';
import type { Draft } from './draft';
import { multipliers, outerAccesses, sourcesOf } from './levels';
import { risingIn, sizeOfParam, sizesIn, type Size } from './size';
import type { Slot } from './slots';

const LONG = 1024;
const UNKNOWN = 32;
const SHIFT = 2;
const ROUNDS = 3;
/** What a name such as `samples` gets, which may as well be the length of an axis. */
const REPEATS = 16;

export interface Guard {
  /** The ids, or with work-groups the groups, that get past it. */
  readonly count: Polynomial;
  readonly access: Access;
}

/** The test that keeps the ids on an axis within the work. */
export function guardOf(draft: Draft, footprint: Footprint, axis: number): Guard | undefined {
  const id = footprint.outer[axis]!;
  const extents = draft.axes.map(({ extent }) => extent);
  const isPlain = (fact: Polynomial) =>
    !sourcesOf(fact).length &&
    !varyingIn(fact).some((part) =>
      footprint.outer.some((other) => other !== id && other.has(part)),
    );
  const counts = new Map<Facts, Polynomial | undefined>();
  const countOn = (path: Facts) => {
    const last = upperBound(id, path.filter(isPlain), false);
    if (!last || sizesIn(last).some((size) => extents.includes(size))) return undefined;
    // More work-items do no harm, so a border that is taken off is left on.
    const main = last.where(
      ({ coefficient, factors }) => coefficient > 0 && factors.some(([, power]) => power > 0),
    );
    const more = Math.floor(last.minus(main).value!) + 1;
    return main.terms.length ? main.plus(Math.max(more, 0)) : of(more);
  };
  const moving = outerAccesses(footprint).filter(({ offset, path }) =>
    [offset, ...path].flatMap(varyingIn).some(({ axes }) => axes & (1 << axis)),
  );
  for (const { path } of moving) if (!counts.has(path)) counts.set(path, countOn(path));
  const guards = moving.flatMap((access) => {
    const count = counts.get(access.path);
    return count && count.value! > 0 ? { count, access } : [];
  });
  const [widest] = guards.sort((a, b) => b.count.value! - a.count.value!);
  // A test that only some of the work is under, as for an edge, says nothing of the whole.
  const isLong =
    widest &&
    risingIn(widest.count).some(
      ({ value }) => value >= REPEATS && !draft.axes.some(({ local }) => local?.value === value),
    );
  return guards.length === moving.length || isLong ? widest : undefined;
}

/** The sizes that the passes of loops grow with. */
export const loopLimits = ({ loops }: Footprint): Size[] =>
  loops.flatMap(({ passes }) => (passes ? risingIn(passes) : []));

function valueOf(
  slot: Slot,
  limits: ReadonlySet<Size>,
  guards: ReadonlySet<Size>,
  steps: ReadonlySet<Size>,
): number {
  const { role, measures } = slot;
  if (typeof role !== 'number') return measures || limits.has(slot) ? LONG : 1;
  return guards.has(slot) && (role === 0 || role === REPEATS)
    ? LONG
    : role || Number(steps.has(slot));
}

/** Leaves each slot long if it is a length, and else with the value that its name suggests. */
export async function probe(draft: Draft): Promise<Footprint> {
  for (const slot of draft.open)
    slot.value = slot.measures ? LONG : (typeof slot.role === 'number' && slot.role) || UNKNOWN;
  const [limits, guards, steps] = [new Set<Size>(), new Set<Size>(), new Set<Size>()];
  for (let round = 1; ; round++) {
    const footprint = await draft.trace();
    const before = draft.slots.map(({ value }) => value);
    const shifts = [...footprint.shifts].map(sizeOfParam);
    for (const slot of draft.open)
      if (shifts.includes(slot) && slot.role !== 0)
        slot.settle(SHIFT, 'The kernel shifts by it, so it is small.');
    for (const axis of draft.axes.keys()) {
      const count = guardOf(draft, footprint, axis)?.count;
      for (const size of count ? risingIn(count) : []) guards.add(size);
    }
    for (const size of [...guards, ...loopLimits(footprint)]) limits.add(size);
    for (const size of multipliers(footprint)) steps.add(size);
    if (round === ROUNDS) return footprint;
    for (const slot of draft.open) slot.value = valueOf(slot, limits, guards, steps);
    if (draft.slots.every(({ value }, i) => value === before[i])) return footprint;
  }
}

export const isLong = ({ value }: Size): boolean => value === LONG;
