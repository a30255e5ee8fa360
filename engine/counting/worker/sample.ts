import { mix } from '../../worker/job/random';
import { EVENT } from '../layout';

/** What counting one kernel may take, over all its launches. */
const BUDGET = { events: 2 ** 20, passes: 2 ** 25, counters: 2 ** 24 };
/** A depth at which every pass is traced, and the least that leaves enough of a long loop. */
export const DEPTH = { all: 31, least: 4, enough: 6 };
export const FEWEST_GROUPS = 3;

/** Some of a launch's work-groups: the first, the last, and one in each `stride` of the others. */
export interface GroupSample {
  readonly stride: number;
  readonly picks: readonly number[];
  /** How many each stands for. */
  readonly weights: readonly number[];
}

export function sampleGroups(groups: number, most: number): GroupSample {
  const stride = Math.max(1, Math.ceil((groups - 2) / (Math.max(most, FEWEST_GROUPS) - 2)));
  const picks = groups > 1 ? [0, groups - 1] : [0];
  const weights = picks.map(() => 1);
  for (let first = 1; first < groups - 1; first += stride) {
    weights.push(Math.min(stride, groups - 1 - first));
    picks.push(first + ((mix(first) >>> 0) % weights.at(-1)!));
  }
  return { stride, picks, weights };
}

/** About how many events a trace of this depth has. */
export function eventsIn(counts: Uint32Array, depth: number): number {
  const all = 2 ** depth;
  let events = 0;
  for (const count of counts) events += count <= all ? count : all * (1 + Math.log2(count / all));
  return events;
}

/**
 * How many work-groups to sample, and how deep to trace them. `counts` are those of `counted` of them,
 * and `share` is the launch's part of the budget.
 */
export function planSample(
  counts: Uint32Array,
  counted: number,
  { groups, items, share }: Readonly<Record<'groups' | 'items' | 'share', number>>,
) {
  const room = (budget: number, used: number) => Math.floor((budget * share * counted) / used);
  const most = Math.min(
    room(BUDGET.passes, eventsIn(counts, DEPTH.all)),
    room(BUDGET.counters, counts.length),
    Math.floor(2 ** EVENT.itemBits / items),
  );
  const fitting = (depth: number) => Math.min(most, room(BUDGET.events, eventsIn(counts, depth)));
  const whole = [DEPTH.all, 10, 8].find((depth) => fitting(depth) >= groups);
  const depth = whole ?? (fitting(DEPTH.enough) >= 32 ? DEPTH.enough : DEPTH.least);
  const sample = sampleGroups(groups, fitting(depth));
  return { sample, depth, events: (eventsIn(counts, depth) / counted) * sample.picks.length };
}

/** Which of a kernel's launches to count: all, or one in each of `most` equal stretches. */
export function isLaunchSampled(index: number, launches: number, most: number): boolean {
  const stride = Math.ceil(launches / most);
  const first = index - (index % stride);
  return index - first === (first ? (mix(first) >>> 0) % stride : 0);
}
