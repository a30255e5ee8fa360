import { formatShape } from '../../shared/format';
import type { Fix, JobEdit } from '../../shared/problem';
import { volumeOf } from '../../shared/sizes';
import { allowsNonUniform, largestWorkGroup } from './allowances';
import type { LaunchFacts } from './model';

/** What a local size of 0 is replaced by, where it fits. */
const USUAL_GROUP = 64;

/** The local size nearest to the launch's own that is allowed, with at most `most` work-items. */
function fittingLocal(launch: LaunchFacts, most = largestWorkGroup(launch)): number[] {
  const { global, local = [], device } = launch;
  const ragged = allowsNonUniform(launch);
  const atMost = (size: number, axis: number) => {
    let side = Math.min(size, most, device.maxWorkItemSizes[axis]!);
    while (!ragged && global[axis]! % side !== 0) side--;
    return side;
  };
  const sides = global.map((_, axis) => atMost(Math.max(0, local[axis] ?? 0) || USUAL_GROUP, axis));
  while (volumeOf(sides) > most) {
    const longest = sides.lastIndexOf(Math.max(...sides));
    sides[longest] = atMost(sides[longest]! >> 1, longest);
  }
  return sides;
}

const isParam = ({ job }: LaunchFacts, size: unknown): size is string =>
  typeof size === 'string' && typeof job.params?.[size] === 'number';

/**
 * A param that gives the local size often sizes `__local` arrays too, so it is the param that
 * changes.
 */
function paramEdits(launch: LaunchFacts, sizes: readonly number[]): JobEdit[] | undefined {
  const { step, local = [] } = launch;
  const wanted = new Map<string, number>();
  for (const [axis, written] of (step.local ?? []).entries()) {
    const size = sizes[axis]!;
    if (isParam(launch, written) && (wanted.get(written) ?? size) === size)
      wanted.set(written, size);
    else if (size !== local[axis] || isParam(launch, written)) return undefined;
  }
  const changed = [...wanted].filter(([name, size]) => launch.job.params![name] !== size);
  // The param is being overridden, or there is no local size to go by.
  if (!changed.length) return undefined;
  return changed.map(([name, value]) => ({ path: ['params', name], value }));
}

/** What tells a work-item of its group, or makes the group work together. */
const GROUP_FUNCTION =
  /\b(?:get_(?:(?:enqueued_)?local|group|num_groups)|barrier\b|\w*(?:work|sub)_group)/;

/** Whether another local size may give other results. A tile's size is often written in the kernel. */
export const mayNeedItsGroup = ({ kernel, mayCall }: LaunchFacts): boolean =>
  kernel.args.some(({ kind }) => kind === 'local') || mayCall(GROUP_FUNCTION);

/** For a fix that changes the size of some work-group. */
export const withGroupWarning = (fix: Fix, launch: LaunchFacts): Fix =>
  mayNeedItsGroup(launch)
    ? {
        ...fix,
        title: `${fix.title} (may give wrong results: the kernel may depend on its local size)`,
      }
    : fix;

/** The nearest local size that is allowed, with at most `most` work-items. */
export const useFittingLocal = (launch: LaunchFacts, most?: number): Fix =>
  withGroupWarning(setLocal(launch, fittingLocal(launch, most)), launch);

export function setLocal(launch: LaunchFacts, sizes: readonly number[]): Fix {
  const title = `Use local size ${formatShape(sizes)}`;
  const params = paramEdits(launch, sizes);
  if (!params) return { title, job: [{ path: [...launch.path, 'local'], value: sizes }] };
  const settings = params.map(({ path, value }) => `${path[1]} = ${value}`);
  return { title: `${title} (${settings.join(', ')})`, job: params };
}

export const leaveLocalOut = ({ path }: LaunchFacts): Fix => ({
  title: 'Let the driver choose the local size',
  job: [{ path: [...path, 'local'] }],
});

/** `32 × 1 × 1` is better read as `32`. */
export function withoutOnes(sizes: readonly number[]): readonly number[] {
  return sizes.length > 1 && sizes.at(-1) === 1 ? withoutOnes(sizes.slice(0, -1)) : sizes;
}

export function roundGlobalUp({ global, local = [], step, path }: LaunchFacts): Fix {
  const rounded = global.map((size, axis) => Math.ceil(size / local[axis]!) * local[axis]!);
  const job = rounded.flatMap((size, axis) => {
    if (size === global[axis]) return [];
    const [written, group] = [step.global[axis], step.local?.[axis] ?? local[axis]];
    const literal = typeof written === 'number' && typeof group === 'number';
    const value = literal ? size : `roundUp(${written}, ${group})`;
    return [{ path: [...path, 'global', axis], value }];
  });
  return { title: `Round the global size up to ${formatShape(rounded)}`, job };
}
