// What the simulator's findings and those of the probes both say.
import { formatShape, plural } from '../../shared/format';
import { coordinatesOf } from '../../shared/results/position';
import type { LaunchNote, Region } from './model';

export const idText = (id: readonly number[], { global }: LaunchNote): string =>
  global.length === 1 ? `${id[0]}` : `(${id.slice(0, global.length).join(', ')})`;

/** A place in some memory. */
export interface Element {
  /** `dst[1000]` */
  readonly element: string;
  /** `dst has 1,000 elements` */
  readonly extent?: string;
  /** In bytes from the start, so negative before it. */
  readonly offset: number;
  readonly byteLength?: number;
}

export function elementIn(region: Region, offset: number, qualifier: string): Element {
  const { name, argument, type, byteLength, shape = [] } = region;
  const size = type?.size ?? 1;
  const index = Math.floor(offset / size);
  const inside = offset >= 0 && offset < byteLength;
  const axes = inside && shape.length > 1 ? ` at (${coordinatesOf(index, shape).join(', ')})` : '';
  const alias = name === argument ? '' : ` (argument ${argument})`;
  return {
    element: `${qualifier}${name}[${index}]${axes}${alias}`,
    extent: `${name} has ${plural(byteLength / size, 'element')}`,
    offset,
    byteLength,
  };
}

/** What follows "reads" or "writes", for an access of `bytes` that does not fit. */
export function outsideText({ element, extent, offset, byteLength = 0 }: Element, bytes: number) {
  if (offset >= 0 && offset < byteLength)
    return `${bytes} bytes from ${element}, which reach past the end: ${extent}`;
  return `${element}, ${offset < 0 ? 'before the start' : 'past the end'}${extent ? `: ${extent}` : ''}`;
}

export function outsideHint(offset: number, space: string | undefined, launch: LaunchNote): string {
  if (offset < 0)
    return 'Look for an index such as i - 1, or one that overflows. More room would not help.';
  return space === 'local'
    ? `The work-group is ${formatShape(launch.local)}. Give the array room for every index that it uses.`
    : `The global size is ${formatShape(launch.global)}. Guard the index, or make the buffer larger.`;
}

export const fenceFor = (space: string | undefined): string =>
  space === 'local' ? 'CLK_LOCAL_MEM_FENCE' : 'CLK_GLOBAL_MEM_FENCE';

/** `together` is whether the two work-items are of one work-group. */
export function raceHint(space: string | undefined, together: boolean, sameLine: boolean): string {
  const fence = fenceFor(space);
  const own =
    'Give each work-item its own element, write to a second buffer, or use an atomic function.';
  if (!together) return `${own} A barrier does not reach across work-groups.`;
  if (sameLine && space === 'local') {
    return `${own} If the line is in a loop, as in a reduction, end each pass with barrier(${fence}).`;
  }
  if (sameLine) return own;
  const reach =
    space === 'local' ? '' : ' If other work-groups use the element too, that is not enough.';
  return `Put barrier(${fence}) between the two, where every work-item reaches it.${reach}`;
}

export const divergenceHint = (what: string): string =>
  `Every work-item of a work-group must reach the same ${what}. Move it out of any condition that differs between them, give a loop around it the same passes in all, and don't return before it.`;

export const UNSET_HINT =
  'Variables and __local memory start with no value. Set them on every path before use.';

export const UNAWAITED = {
  text: 'ends while an asynchronous copy is under way',
  hint: 'Pass the event of each async_work_group_copy to wait_group_events.',
};

export const UNALIGNED = {
  text: 'through a pointer that is not aligned for its type',
  hint: "A GPU may fault on this. In place of a cast to a wider type, use vloadn and vstoren on a pointer to the data's own type.",
};
