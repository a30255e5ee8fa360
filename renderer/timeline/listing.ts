import { dependentsOf } from '../../shared/trace/events';
import { groupsOf } from '../../shared/trace/groups';
import { type Row, seriesOf, type TraceLayout } from '../../shared/trace/layout';
import { eventsPassing, matchesOf, sortEvents } from '../../shared/trace/listing';
import type { Trace } from '../../shared/trace/model';
import { keeping } from '../../shared/trace/order';
import type { TimeRange } from '../../shared/trace/viewport';

// Each of these goes through every event, and both the components and the keys ask for them.

/** Keeps the last result for as long as its first argument lives, and no longer. */
function remembered<Key extends object, Rest extends unknown[], Result>(
  compute: (key: Key, ...rest: Rest) => Result,
) {
  const last = new WeakMap<Key, { rest: Rest; result: Result }>();
  return (key: Key, ...rest: Rest): Result => {
    if (!last.get(key)?.rest.every((value, i) => value === rest[i]))
      last.set(key, { rest, result: compute(key, ...rest) });
    return last.get(key)!.result;
  };
}

export const passingCommands = remembered((layout: TraceLayout, query: string, range?: TimeRange) =>
  eventsPassing(layout.trace, { query, range }, layout.ordered),
);
export const passingSpans = remembered((host: Trace, query: string, range?: TimeRange) =>
  eventsPassing(host, { query, range }),
);
export const sortedEvents = remembered(sortEvents);
export const groupedEvents = remembered(groupsOf);
export const dependents = remembered(dependentsOf);

/** For each row of running commands, those that the query finds. */
export const matchingRows = remembered(({ trace, tracks }: TraceLayout, query: string) => {
  const matches = new Map([trace, trace.host ?? trace].map((t) => [t, matchesOf(t, query)]));
  return tracks
    .flatMap(({ rows }) => rows.filter(({ phase }) => phase === 'running'))
    .map((row): Row => {
      const [found, { command }] = [matches.get(row.source)!, row.source];
      const events = keeping(row.events, (event) => found[command[event]!]!);
      return { ...row, ...seriesOf(events, row.from, row.to) };
    });
});
