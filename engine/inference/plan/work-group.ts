/** The local size that a kernel was written for. */
import { powerOfTwoUpTo } from '../../../shared/sizes';
import { lowerBound, upperBound } from '../algebra/bounds';
import { of } from '../algebra/polynomial';
import type { Access, Footprint } from '../footprint/footprint';
import { cite } from '../walk/cite';
import type { Draft, Sides, Subject } from './draft';
import { fixedPartOf, levelsOf, sumOf } from './levels';
import { sizesIn, solve, type Size } from './size';

const USUAL = [[64], [16, 16], [4, 4, 4]];
/** Tried when the first choice goes wrong. None is so small that it would hide a race. */
const OTHERS = [
  [[256], [128], [64], [32], [512], [16], [1024]],
  [
    [16, 16],
    [8, 8],
    [32, 32],
    [32, 8],
    [32, 4],
    [16, 8],
    [64, 1],
    [4, 4],
  ],
  [
    [8, 8, 4],
    [4, 4, 4],
    [8, 8, 8],
    [16, 16, 1],
    [8, 8, 1],
  ],
];
/** So large that where a test limits a local id, it is the test that counts. */
export const PROBED_SIDE = 2048;

const itemsIn = (sides: readonly number[]) => sides.reduce((a, b) => a * b, 1);

function allows({ kernel, device }: Subject, sides: readonly number[]): boolean {
  const most = Math.min(kernel.workGroupSize, device.maxWorkGroupSize);
  return (
    itemsIn(sides) <= most && sides.every((side, axis) => side <= device.maxWorkItemSizes[axis]!)
  );
}

/** The most work-items on an axis that one access has room for. */
function roomIn(access: Access, footprint: Footprint, axis: number, side: Size): number[] {
  const { memory, width, end } = access;
  const path = access.path.filter((fact) =>
    sizesIn(fact).every(({ value }) => value === PROBED_SIDE || value < 16),
  );
  const rooms = memory.bytes && end ? [solve(end, side, of(memory.bytes))] : [];
  const levels = levelsOf(access);
  const own = levels.find(({ by }) => footprint.inner[axis]!.has(by));
  const related = levels.filter(({ step }) => own && step.over(own.step)?.constant);
  const next = related.find(({ step }) => step.value! > own!.step.value!)?.step;
  if (next) {
    const inside = sumOf(related.filter(({ step }) => step.value! < next.value!));
    const [low, high] = [lowerBound, upperBound].map((bound) => bound(inside, path));
    if (low && high) {
      const first = memory.declared ? fixedPartOf(access).plus(low).value! % next.value! : 0;
      const last = high.minus(low).plus(Math.max(first, 0));
      rooms.push(solve(last.plus(own!.step.constant ? width : own!.step), side, next));
    }
  }
  const isOwn = (room: (typeof rooms)[number]) =>
    room?.unknowns.every(({ value }) => value !== PROBED_SIDE);
  // What is only read may well overlap, as the windows of a filter do.
  const least = access.mode === 'read' && !memory.declared ? 8 : 2;
  return rooms.flatMap((room) =>
    isOwn(room) && room!.value! >= least ? Math.floor(room!.value!) : [],
  );
}

/** Whether a second work-item on this axis would only repeat the first, or get in its way. */
function isFlat(footprint: Footprint, axis: number): boolean {
  if (footprint.asks('local_id', axis)) return false;
  const shares =
    footprint.asks('local_id') && footprint.accesses.some(({ memory }) => memory.space === 'local');
  return !footprint.asks('global_id', axis) || shares;
}

/** The likeliest first. `footprint` is of a draft whose sides are `PROBED_SIDE`. */
export function workGroupsFor(draft: Draft, footprint: Footprint): Sides[] {
  const { subject, axes } = draft;
  const active = [...axes.keys()].filter((axis) => !isFlat(footprint, axis));
  const spread = (sides: readonly number[]) =>
    axes.map((_, axis) => sides[active.indexOf(axis)] ?? 1);
  const usual = spread(USUAL[active.length - 1] ?? []);
  const reasons = new Set<string>();
  const sides = axes.map(({ local }, axis) => {
    const [least] = footprint.accesses
      .flatMap((access) =>
        roomIn(access, footprint, axis, local!).map((room) => ({ room, access })),
      )
      .sort((a, b) => a.room - b.room);
    if (!least || !active.includes(axis)) return usual[axis]!;
    const { room, access } = least;
    reasons.add(cite(subject, access.site));
    const padded = room > 4 && powerOfTwoUpTo(room) === room - 1;
    const adapts = footprint.asks('local_size', axis) && access.memory.declared;
    return padded || adapts ? powerOfTwoUpTo(room) : room;
  });
  let reason = reasons.size
    ? `It is what there is room for in ${[...reasons].join(' and ')}.`
    : active.length
      ? 'The kernel uses work-groups, and its indices fix no size for them.'
      : 'The kernel asks which group it is in, but not which of its work-items it is.';
  if (!allows(subject, sides)) reason += ' The device allows no more than this.';
  while (!allows(subject, sides) && itemsIn(sides) > 1) {
    const axis = sides.lastIndexOf(Math.max(...sides));
    sides[axis] = powerOfTwoUpTo(sides[axis]! - 1);
  }
  const others = (OTHERS[active.length - 1] ?? [])
    .map(spread)
    .filter((other) => allows(subject, other) && String(other) !== String(sides));
  const fixed = !footprint.asks('local_size');
  return [
    { is: sides, reason, fixed: fixed && reasons.size > 0 },
    ...others.map((is) => ({ is, reason: '', fixed })),
  ];
}
