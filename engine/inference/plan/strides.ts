/** Pitches, and the other integers that follow from the axes. */
import { lowerBound, upperBound, varyingIn } from '../algebra/bounds';
import { ceilOf, largest, wholeOf } from '../algebra/params';
import { isParam, of, ZERO, type Polynomial } from '../algebra/polynomial';
import { productOf, type Access, type Footprint } from '../footprint/footprint';
import { cite } from '../walk/cite';
import type { Draft } from './draft';
import {
  fixedPartOf,
  inSteps,
  levelsOf,
  multipliers,
  outerAccesses,
  sourcesOf,
  stepsOn,
  sumOf,
} from './levels';
import { current, risingIn, sizeOfParam, sizesIn, solve, type Size } from './size';
import { Slot } from './slots';

const PITCH = /pitch|step|stride|^ld|_ld$|inc/i;
const PLANE = /slice|plane|batch|page|layer/i;
const GROUP_SIZE = /^(?:block|local|(?:work_?)?group|wg)_?(?:size|sz)$/i;
const MOST_COMPARED = 16;
const MOST_STRIDES = 12;

/** What one access asks of a size that its index is multiplied by. */
interface Demand {
  readonly least: Polynomial;
  readonly access: Access;
  /** Low for what the columns are multiplied by, and high for the planes. */
  readonly rank: number;
}

/** A work-item that takes two rows steps by two pitches, and reaches the second by one. */
function pitchOf(step: Polynomial, { memory }: Access, { accesses }: Footprint): Polynomial {
  const parts = accesses
    .filter((other) => other.memory === memory)
    .slice(0, MOST_COMPARED)
    .flatMap((other) => fixedPartOf(other).parts);
  const shares = parts.map((part) => Math.abs(part.over(step)?.constant ?? 1));
  return step.times(Math.min(1, ...shares));
}

/** For each access, the value of `size` at which one row just ends where the next begins. */
function demandsOn(size: Size, footprint: Footprint, pending: readonly Size[]): Demand[] {
  return footprint.accesses.flatMap((access) => {
    const levels = levelsOf(access);
    const row = levels.find(({ step }) => risingIn(step).includes(size));
    if (!row) return [];
    const others = (step: Polynomial) => sizesIn(step).filter((other) => pending.includes(other));
    const inside = levels.filter(
      ({ step }) => !sizesIn(step).includes(size) && !others(step).length,
    );
    const pitch = pitchOf(row.step, access, footprint);
    const { left } = inSteps(fixedPartOf(access), pitch);
    const shift = left.where(
      ({ factors }) => !factors.some(([param]) => [size, ...pending].includes(sizeOfParam(param)!)),
    );
    const [low, high] = [lowerBound, upperBound].map((bound) =>
      bound(sumOf(inside).plus(shift), access.path),
    );
    const least = low && high && solve(pitch, size, high.plus(access.width));
    const rank =
      8 * others(row.step).length + Math.log2(row.by.axes || 2) + (PLANE.test(size.name) ? 4 : 0);
    return least && least.value! > 0 ? { least: ceilOf(least), access, rank } : [];
  });
}

/** Makes the free length of an axis follow from `slot`, where `slot` would have followed from it. */
function takeOverAxis(draft: Draft, slot: Slot, value: Polynomial, reason: string): boolean {
  const [only, ...others] = sizesIn(value).filter(({ free }) => free);
  const isAxis = draft.spanning.includes(only!) && !(only instanceof Slot);
  const length =
    isAxis && !others.length && value.terms.length === 1 && solve(value, only!, slot.now);
  if (!length || PITCH.test(slot.label)) return false;
  [slot.value, slot.free, slot.reason] = [value.value!, true, reason];
  return only!.define(
    length,
    `No test limits the id, but ${slot.label} is the length that it runs along.`,
  );
}

/** A length that is also a pitch ties what runs along the row to itself. */
function tieToRows(draft: Draft, footprint: Footprint, pending: readonly Size[]): void {
  for (const slot of draft.slots.filter(({ free }) => free)) {
    for (const { least, access } of slot.free ? demandsOn(slot, footprint, pending) : []) {
      const needed = current(least).where(({ factors }) => factors.length > 0);
      const [only, ...others] = sizesIn(needed).filter(({ free }) => free);
      const isOwn = only && !others.length && needed.terms.length === 1;
      const length = isOwn && solve(needed, only, slot.now);
      if (length)
        only.define(
          length,
          `It runs along a row of ${slot.label} in ${cite(draft.subject, access.site)}.`,
        );
    }
  }
}

/** A buffer that is indexed both by an id and by a loop, as the bodies of an N-body step are, has one length. */
function tieToLoops(draft: Draft, footprint: Footprint): void {
  const lengths = outerAccesses(footprint).flatMap(({ memory, end }) => {
    const [size, ...others] = end ? sizesIn(current(end)) : [];
    const isLength =
      size?.free && !others.length && current(end!).over(size.now)?.constant === memory.step;
    return isLength ? { memory, size } : [];
  });
  for (const { memory, size } of lengths) {
    const other = lengths.find((one) => one.memory === memory && one.size instanceof Slot)?.size;
    if (other && size.free && !(size instanceof Slot))
      size.define(
        other.now,
        `No test limits the id, but it indexes ${memory.name} as a loop up to ${other.name} does.`,
      );
  }
}

export async function settleStrides(draft: Draft): Promise<Footprint> {
  let footprint = await draft.trace();
  const multiplied = () => {
    const steps = multipliers(footprint);
    return draft.open.filter(
      (slot) => steps.includes(slot) && (typeof slot.role !== 'number' || !slot.role),
    );
  };
  const offsets = footprint.accesses.flatMap(({ offset }) => sizesIn(offset));
  for (const slot of draft.open.filter((open) => open.role === 0 && !multiplied().includes(open)))
    slot.define(
      ZERO,
      offsets.includes(slot)
        ? 'It is added to an index, and the data begins at the start.'
        : 'Its name suggests this value.',
    );
  for (const slot of draft.open)
    if (slot.measures && reachOf(slot, footprint)) settleLength(draft, footprint, slot);
  footprint = await draft.trace();
  tieToRows(draft, footprint, multiplied());
  tieToLoops(draft, footprint);
  footprint = await draft.trace();
  for (let round = 0; round < MOST_STRIDES; round++) {
    const pending = multiplied();
    const [first] = pending
      .map((slot) => ({ slot, demands: demandsOn(slot, footprint, pending) }))
      // A row that is clamped to its own length asks for nothing.
      .filter(({ demands }) => demands.length)
      .map((one) => ({ ...one, rank: Math.min(...one.demands.map(({ rank }) => rank)) }))
      .sort((a, b) => a.rank - b.rank);
    if (!first) break;
    const { slot, demands } = first;
    const needs = demands.map(({ least }) => current(least));
    // The windows of a filter may overlap.
    const slides = demands.every(
      ({ access, least }) =>
        access.mode === 'read' && !least.constant && !sizesIn(least).some(({ free }) => free),
    );
    const value = slides && /^stride(?:_?[xyzhwd])?$/i.test(slot.label) ? of(1) : largest(needs);
    const { access } =
      demands[
        Math.max(
          0,
          needs.findIndex((need) => need.value === value.value),
        )
      ]!;
    const where = cite(draft.subject, access.site);
    const reason = value.constant
      ? `It is the step between elements in ${where}.`
      : `It is the length of a row in ${where}.`;
    if (!takeOverAxis(draft, slot, value, reason) && !slot.define(value, reason))
      slot.reason = reason;
    footprint = await draft.trace();
  }
  return footprint;
}

/** The value of `slot` at which a test or a clamp just lets all ids through, their halo aside. */
function reachOf(slot: Slot, { gaps }: Footprint): Polynomial | undefined {
  const reaches = [...gaps.values()].flatMap(({ gap, path }) => {
    const fixed = gap.where(({ factors }) => factors.every(([unknown]) => isParam(unknown)));
    const sign = risingIn(fixed).includes(slot) ? 1 : -1;
    const moving = fixed.minus(gap).times(sign);
    const isOfIds = varyingIn(moving).some(({ axes }) => axes) && !sourcesOf(moving).length;
    const most =
      isOfIds &&
      sizesIn(fixed).includes(slot) &&
      upperBound(
        moving,
        path.filter((fact) => !sizesIn(fact).includes(slot)),
      );
    const value = most && solve(fixed.times(sign), slot, most.plus(1));
    if (!value) return [];
    const growing = value.where(({ factors }) =>
      factors.some(([param]) => sizeOfParam(param)?.free),
    );
    const main = growing.terms.length ? growing : value.where(({ factors }) => factors.length > 0);
    return main.value! > 0 ? wholeOf(main) : [];
  });
  return reaches.length ? largest(reaches) : undefined;
}

/** How many cells of the work one work-item has on an axis, where the kernel tiles it. */
function cellsPerItem(draft: Draft, footprint: Footprint, axis: number): number {
  const ratios = outerAccesses(footprint).map((access) => {
    const [group, item] = stepsOn(footprint, access, axis);
    return (group && item && group.value! / item.value! / draft.axes[axis]!.local!.value) ?? 1;
  });
  return ratios.find((ratio) => ratio > 1 && ratio <= 16 && Number.isInteger(ratio)) ?? 1;
}

const AXIS_ROLES = ['width', 'height', 'depth'];

function settleLength(draft: Draft, footprint: Footprint, slot: Slot): void {
  const { axes } = draft;
  const divides = [...footprint.divisors].some((param) => sizeOfParam(param) === slot);
  const own = axes.length > 1 ? AXIS_ROLES.indexOf(slot.role as string) : -1;
  const reach = reachOf(slot, footprint);
  if (reach) {
    const reason =
      'An index is tested against it or clamped to it, and this lets every work-item through.';
    if (takeOverAxis(draft, slot, reach, reason) || slot.define(reach, reason)) return;
  }
  if (divides && !axes[own] && (axes.length === 1 || slot.role !== 'side')) {
    [slot.free, slot.reason] = [
      true,
      'An index is divided by it, and no other size depends on it.',
    ];
    return;
  }
  const reason = 'Its name is that of a length, and the indices do not say which.';
  const whole = slot.role === 'count' && axes.length > 1 && !/^n$/i.test(slot.label);
  const index = axes[own]
    ? own
    : whole
      ? -1
      : axes.findIndex(({ extent }) =>
          sizesIn(extent.now).some((size) => size.free && !(size instanceof Slot)),
        );
  const length = (axes[index]?.groups ?? axes[index]?.extent)?.now.times(
    cellsPerItem(draft, footprint, index),
  );
  if (length && takeOverAxis(draft, slot, length, reason)) return;
  slot.define(
    wholeOf(length ?? (whole ? productOf(axes.map(({ extent }) => extent.now)) : draft.count)),
    reason,
  );
}

/** Decides all slots that are still open. */
export function settleRest(draft: Draft, footprint: Footprint): void {
  const offsets = footprint.accesses.flatMap(({ offset }) => sizesIn(offset));
  const guards = footprint.accesses.flatMap(({ path }) => path.flatMap(risingIn));
  for (const slot of draft.open) {
    const indexes = offsets.includes(slot);
    const side = GROUP_SIZE.test(slot.label) && draft.launch.local;
    if (side) slot.define(productOf(side), 'Its name is that of the size of a work-group.');
    else if (slot.measures) settleLength(draft, footprint, slot);
    else if (typeof slot.role === 'number')
      slot.settle(slot.role || 1, 'Its name suggests this value.');
    else {
      const reach = guards.includes(slot) ? reachOf(slot, footprint) : undefined;
      if (
        reach &&
        slot.define(reach, 'An index must stay below it, and this lets every work-item through.')
      )
        continue;
      slot.define(
        of(1),
        indexes
          ? 'It moves an index, and this is the least step.'
          : 'No index depends on it, and its name suggests nothing.',
      );
    }
  }
}
