/** The length of each axis, and the sizes that are independent of each other. */
import { of, ONE } from '../algebra/polynomial';
import type { Footprint } from '../footprint/footprint';
import { cite } from '../walk/cite';
import type { Draft } from './draft';
import { outerAccesses, stepsOn } from './levels';
import { guardOf, isLong, loopLimits } from './probe';
import { dividesIn, risingIn, Size, sizeOfParam, sizesIn } from './size';
import { Slot } from './slots';

const CHUNK = 16;
const RADIUS = 2;

function release(size: Size, reason: string): void {
  [size.free, size.reason] = [true, reason];
}

/** A launch in one dimension that takes its id apart into a column and a row. */
function coverPicture(draft: Draft, { divisors }: Footprint): void {
  const [axis, ...others] = draft.axes;
  const [width, height] = ['width', 'height'].map((role) =>
    draft.open.find((slot) => slot.role === role),
  );
  const splits = [...divisors].some((param) => sizeOfParam(param) === width);
  if (others.length || !axis!.extent.free || !width || !height || !splits) return;
  axis!.extent.define(
    width.now.times(height.now),
    `The id is divided by ${width.label}, so there is a work-item for each cell.`,
  );
  for (const slot of [width, height]) release(slot, 'Its name is that of a side of a grid.');
}

/** Whether a group's id picks a row or the like, and does not continue the ids within the group. */
function hasOwnTask(footprint: Footprint, axis: number): boolean {
  if (footprint.asks('global_id', axis) || !footprint.asks('local_id', axis)) return false;
  const steps = outerAccesses(footprint).map((access) => stepsOn(footprint, access, axis));
  return steps.some(
    ([group, item]) =>
      group &&
      item &&
      sizesIn(group.over(item) ?? group).some(
        (size) => size instanceof Slot && typeof size.role !== 'number',
      ),
  );
}

export function settleAxes(draft: Draft, footprint: Footprint): void {
  const { subject, axes } = draft;
  const stores = footprint.accesses.some(
    ({ mode, memory }) => mode === 'write' && memory.space === 'global',
  );
  axes.forEach((axis, index) => {
    const { extent, local } = axis;
    const name = `get_${footprint.asks('global_id', index) ? 'global' : 'group'}_id(${index})`;
    const asked = footprint.asks('global_id', index) || footprint.asks('group_id', index);
    if (!asked && (stores || index > 0 || axes.length > 1) && !footprint.partial) {
      const one = footprint.asks('local_id', index) ? 'work-group' : 'work-item';
      return void extent.define(
        local?.now ?? ONE,
        `The kernel never asks for get_global_id(${index}), so one ${one} does it all.`,
      );
    }
    const guard = guardOf(draft, footprint, index);
    if (!guard && local && hasOwnTask(footprint, index)) {
      axis.groups = new Size(extent.name, extent.value);
      release(axis.groups, '');
      return void extent.define(
        axis.groups.now.times(local.now),
        `No test limits ${name}, and each work-group has a part of its own.`,
      );
    }
    if (!guard)
      return release(extent, asked ? `No test limits ${name}.` : 'The kernel asks for no id.');
    const { count, access } = guard;
    const limit =
      draft.slots.find((slot) => risingIn(count).includes(slot))?.label ??
      `a limit before ${cite(subject, access.site)}`;
    axis.guarded = true;
    extent.define(count.times(local?.now ?? 1), `A test holds ${name} against ${limit}.`);
    for (const slot of draft.open) {
      if (dividesIn(count, slot) && isLong(slot))
        slot.settle(CHUNK, 'It is the share of one work-item or group.');
      else if (risingIn(count).includes(slot) && isLong(slot)) release(slot, `It limits ${name}.`);
    }
  });
  coverPicture(draft, footprint);
  const divisors = [...footprint.divisors].map(sizeOfParam);
  for (const slot of axes.length === 1 && axes[0]!.guarded ? draft.open : [])
    if (slot.measures && divisors.includes(slot))
      release(slot, 'An index is divided by it, and no other size depends on it.');
  const limits = loopLimits(footprint);
  for (const slot of draft.open.filter((open) => limits.includes(open))) {
    const isRadius = footprint.loops.some(
      ({ passes }) => passes?.key === slot.now.times(2).plus(1).key,
    );
    if (isRadius && isLong(slot))
      slot.settle(RADIUS, 'A loop goes this far to either side, so it is small.');
    else if (isLong(slot)) release(slot, 'It limits a loop, and no other size depends on it.');
    else slot.settle(slot.value, 'It limits a loop, and its name suggests this value.');
  }
  const { margin } = draft.choices;
  for (const { extent } of margin ? axes : [])
    if (extent.now.value! <= 2 * margin!.is) extent.define(of(2 * margin!.is + 1), extent.reason);
}
