import { GapExplainer, type Share } from '../../shared/trace/causes';
import { dependentsOf } from '../../shared/trace/events';
import { finding } from '../../shared/trace/findings';
import { accountsOf, gapsPassing, sortGaps } from '../../shared/trace/gap-list';
import type { Gap } from '../../shared/trace/gaps';
import { groupsOf } from '../../shared/trace/groups';
import type { Row, TraceLayout } from '../../shared/trace/layout';
import {
  eventsPassing,
  matchesOf,
  sortEvents,
  type EventKey,
  type Sort,
} from '../../shared/trace/listing';
import { indicesWhere, keeping } from '../../shared/trace/order';
import { seriesOf } from '../../shared/trace/series';
import type { TimeRange } from '../../shared/trace/viewport';
import { remembered, worked } from './background';
import { describeRange } from './geometry/details';

// Each of these goes through every event, and both the components and the keys ask for them.

export const passingCommands = worked((layout: TraceLayout, query: string, range?: TimeRange) =>
  eventsPassing(layout.trace, { query, range }, layout.ordered),
);
export const passingSpans = worked(function* (
  { trace: { host } }: TraceLayout,
  query: string,
  range?: TimeRange,
) {
  if (!host) return new Uint32Array();
  return yield* eventsPassing(host, { query, range }, yield* indicesWhere(host.command.length));
});
const resorted = worked(({ trace }: TraceLayout, events: Uint32Array, sort: Sort<EventKey>) =>
  sortEvents(trace, events, sort),
);
/** `events` come in order of start. */
export const sortedEvents = (layout: TraceLayout, events: Uint32Array, sort: Sort<EventKey>) =>
  sort.key === 'start' && !sort.descending ? events : (resorted(layout, events, sort) ?? events);
export const groupedEvents = worked(({ trace }: TraceLayout, events: Uint32Array) =>
  groupsOf(trace, events),
);
export const rangeTotals = worked(describeRange);
export const dependents = remembered(dependentsOf);

export const findingsIn = worked(({ trace, busy }: TraceLayout, computeUnits?: number) =>
  finding(trace, computeUnits, busy),
);

export const passingGaps = worked((layout: TraceLayout, query: string, range?: TimeRange) =>
  gapsPassing(layout, { query, range }),
);
export const sortedGaps = worked(sortGaps);
export const accounts = worked(accountsOf);

const MOST_EXPLAINED = 2000;
const explained = remembered((layout: TraceLayout) => ({
  explainer: new GapExplainer(layout),
  known: new Map<number, Share[]>(),
}));

/** One gap may hold thousands of the host's spans, and is asked about for each frame. */
export function causesOf(layout: TraceLayout, gap: Gap): Share[] {
  const { explainer, known } = explained(layout);
  if (known.size > MOST_EXPLAINED) known.clear();
  if (!known.has(gap.id)) known.set(gap.id, explainer.explain(gap));
  return known.get(gap.id)!;
}

/** For each row of running commands, those that the query finds. */
export const matchingRows = worked(function* ({ trace, tracks }: TraceLayout, query: string) {
  const matches = new Map([trace, trace.host ?? trace].map((t) => [t, matchesOf(t, query)]));
  const matching: Row[] = [];
  for (const row of tracks.flatMap(({ rows }) => rows)) {
    const [found, { command }] = [matches.get(row.source)!, row.source];
    if (row.phase !== 'running' || !found.includes(true)) continue;
    const events = yield* keeping(row.events, (event) => found[command[event]!]!);
    matching.push({ ...row, ...(yield* seriesOf(events, row.from, row.to)) });
  }
  return matching;
});
