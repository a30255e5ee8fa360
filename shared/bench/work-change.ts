import { formatCount, plural } from '../format';
import type { Baseline } from './baseline';

/** How the work of two measurements differs. */
export interface WorkChange {
  /** The data has another size, so the times say nothing of the code. */
  readonly otherData: boolean;
  /** What differs, as clauses. Better code may change these too, as by fusing two kernels. */
  readonly changes: readonly string[];
}

/** A buffer under this share of the largest, such as one of partial sums, may follow a tile's size. */
const MAIN_SHARE = 0.1;
/** Counts move a little with padding and partial sums. */
const NOTABLE = 1.05;
const NAMED_BUFFERS = 3;

const COUNTS = {
  flops: '"flops"',
  bytes: '"bytes"',
  launches: 'launches',
  items: 'work-items',
} as const;

function resizedBuffers({ elements: old = {} }: Baseline, { elements: now = {} }: Baseline) {
  const largest = (lengths: typeof old) =>
    Object.values(lengths).reduce((a, b) => Math.max(a, b), 0);
  const [leastOld, leastNow] = [MAIN_SHARE * largest(old), MAIN_SHARE * largest(now)];
  return Object.entries(now).flatMap(([name, length]) => {
    const was = Object.hasOwn(old, name) ? old[name]! : length;
    if (was === length || (was < leastOld && length < leastNow)) return [];
    return `${name} had ${plural(was, 'element')} and has ${formatCount(length)}`;
  });
}

/** Over one sample. `NaN` where a kernel lacks the count. */
function totalOf({ kernels }: Baseline, key: keyof typeof COUNTS): number {
  // What was counted follows the code, and so says nothing of the task that the code was set.
  const each = (kernel: Baseline['kernels'][number]) =>
    key === 'launches' ? 1 : kernel.counted?.some((one) => one === key) ? NaN : kernel[key];
  if (!kernels.length) return NaN;
  return kernels.reduce((sum, kernel) => sum + (each(kernel) ?? NaN) * (kernel.launches ?? NaN), 0);
}

export function workChange(before: Baseline, after: Baseline): WorkChange {
  const resized = resizedBuffers(before, after);
  const counts = (Object.keys(COUNTS) as (keyof typeof COUNTS)[]).flatMap((key) => {
    const [old, now] = [totalOf(before, key), totalOf(after, key)];
    if (before.only !== after.only || !(Math.max(old / now, now / old) >= NOTABLE)) return [];
    const [from, to] = [old, now].map((count) => formatCount(Math.round(count)));
    return `${COUNTS[key]} went from ${from} to ${to}`;
  });
  // An older measurement has no lengths. Other counts with other params then stand for them.
  const setAnew = Object.entries(after.params ?? {}).some(
    ([name, value]) => (before.params?.[name] ?? value) !== value,
  );
  const inferred = !(before.elements && after.elements) && setAnew && counts.length > 0;
  return {
    otherData: resized.length > 0 || inferred,
    changes: resized.length ? resized.slice(0, NAMED_BUFFERS) : counts,
  };
}
