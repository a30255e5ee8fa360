import { EVENT } from '../layout';

/** What the sampled work-groups of one launch wrote. */
export interface Recording {
  readonly events: Uint32Array;
  /** For each work-item, its passes over each site. */
  readonly counts: Uint32Array;
  /** For each work-group, how many it stands for. */
  readonly weights: readonly number[];
  readonly groupItems: number;
  /** How often each site's paths were halved from the start. */
  readonly halvings: readonly number[];
  readonly depth: number;
}

/** How often so many passes must be halved to leave no more than 2^depth. */
export const halvingsFor = (passes: number, depth: number): number =>
  passes <= 2 ** depth ? 0 : 32 - Math.clz32((passes - 1) >>> depth);

const ITEM_MASK = 2 ** EVENT.itemBits - 1;
const SITE_MASK = 2 ** EVENT.siteBits - 1;
/** Keys of a `Map` are quickest while they are small integers. */
const KEY_MASK = 2 ** 30 - 1;

/** The places of the events, by work-item, and where each work-item's begin. */
function byItem({ events, weights, groupItems }: Recording) {
  const starts = new Uint32Array(weights.length * groupItems + 1);
  for (let at = 0; at < events.length; at += EVENT.words) starts[(events[at]! & ITEM_MASK) + 1]!++;
  for (let item = 1; item < starts.length; item++) starts[item]! += starts[item - 1]!;
  const [order, next] = [new Uint32Array(events.length / EVENT.words), starts.slice()];
  for (let at = 0; at < events.length; at += EVENT.words)
    order[next[events[at]! & ITEM_MASK]!++] = at;
  return { order, starts };
}

/**
 * Visits each traced pass of a warp over a site, with the places of its lanes' events in the lanes'
 * order, its work-group's place in the sample, and how many passes of the whole launch it stands for.
 */
export function eachRequest(
  recording: Recording,
  sites: number,
  lanes: number,
  visit: (site: number, members: readonly number[], pick: number, weight: number) => void,
): void {
  const { events, counts, weights, groupItems, depth } = recording;
  const { order, starts } = byItem(recording);
  // Only the paths that the busiest lane still traced are sure to have all their lanes.
  const halvings = new Uint8Array(sites);

  function visitWarp(pick: number, first: number, end: number) {
    halvings.set(recording.halvings);
    for (let at = first * sites; at < end * sites; at++)
      halvings[at % sites] = Math.max(halvings[at % sites]!, halvingsFor(counts[at]!, depth));
    const requests = new Map<number, number[]>();
    for (let i = starts[first]!; i < starts[end]!; i++) {
      const at = order[i]!;
      const [site, path] = [events[at + 1]! & SITE_MASK, events[at + 2]!];
      if (Math.clz32(path) < halvings[site]!) continue;
      for (let key = path + Math.imul(site, 0x9e3779b1); ; key++) {
        const members = requests.get(key & KEY_MASK);
        const last = members?.[members.length - 1];
        if (last === undefined) requests.set(key & KEY_MASK, [at]);
        else if (events[last + 2] !== path || (events[last + 1]! & SITE_MASK) !== site) continue;
        else if (!((events[last]! ^ events[at]!) & ITEM_MASK)) continue;
        else members!.push(at);
        break;
      }
    }
    for (const members of requests.values()) {
      const site = events[members[0]! + 1]! & SITE_MASK;
      visit(site, members, pick, weights[pick]! * 2 ** halvings[site]!);
    }
  }

  weights.forEach((_, pick) => {
    const end = (pick + 1) * groupItems;
    for (let first = pick * groupItems; first < end; first += lanes)
      visitWarp(pick, first, Math.min(end, first + lanes));
  });
}
