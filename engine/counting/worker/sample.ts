import { mix } from '../../worker/job/random';
import { EVENT } from '../layout';
import { halvingsFor } from './warps';

/** What counting one kernel may take, over all its launches. */
const BUDGET = { events: 2 ** 21, passes: 2 ** 25, counters: 2 ** 24 };
/** A work-item traces up to 2^depth passes over a site. */
export const DEPTH = { all: 31, ample: [12, 10, 8, 7, 6], least: 5 };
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

/** Each site's passes in a work-group, and in a work-item that comes there. */
function passesIn(counts: Uint32Array, groups: number, items: number) {
  const sites = Array.from({ length: counts.length / groups / items }, () => ({ all: 0, came: 0 }));
  counts.forEach((count, at) => {
    sites[at % sites.length]!.all += count;
    if (count) sites[at % sites.length]!.came++;
  });
  return sites.map(({ all, came }) => ({ inGroup: all / groups, inItem: came && all / came }));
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
  const sites = passesIn(counts, counted, items);
  const halvingsAt = (depth: number) => sites.map(({ inItem }) => halvingsFor(inItem, depth));
  const eventsAt = (depth: number) =>
    halvingsAt(depth).reduce((sum, halvings, i) => sum + sites[i]!.inGroup / 2 ** halvings, 0);
  const room = (budget: number, each: number) => Math.floor((budget * share) / each);
  const affordable = Math.min(
    room(BUDGET.passes, eventsAt(DEPTH.all)),
    room(BUDGET.counters, counts.length / counted),
    Math.floor(2 ** EVENT.itemBits / items),
  );
  const most = Math.max(FEWEST_GROUPS, affordable);
  const fitting = (depth: number) => Math.min(most, room(BUDGET.events, eventsAt(depth)));
  const depth =
    [DEPTH.all, ...DEPTH.ample].find((one) => fitting(one) >= Math.min(groups, most)) ??
    DEPTH.least;
  const sample = sampleGroups(groups, fitting(depth));
  const events = eventsAt(depth) * sample.picks.length;
  return { sample, depth, halvings: halvingsAt(depth), events };
}

/** Which of a kernel's launches to count: all, or one in each of `most` equal stretches. */
export function isLaunchSampled(index: number, launches: number, most: number): boolean {
  const stride = Math.ceil(launches / most);
  const first = index - (index % stride);
  return index - first === (first ? (mix(first) >>> 0) % stride : 0);
}
