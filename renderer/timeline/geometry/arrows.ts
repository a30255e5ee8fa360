import { waitsOf } from '../../../shared/trace/columns';
import type { Trace } from '../../../shared/trace/model';
import type { TimeRange } from '../../../shared/trace/viewport';
import type { Bar } from './bars';

/** From a command to one that waited for it. */
export type Link = readonly [awaited: number, waiter: number];

/** More arrows than this hide the commands that they join. */
const MOST_ARROWS = 80;
/** Up to this many dependencies are all tested against the view. */
const MOST_TESTED = 20_000;

/** The dependencies in view, or none if they are too many to follow by eye. */
export function linksIn(trace: Trace, view: TimeRange, bars: readonly Bar[]): Link[] {
  const { waits, start, end } = trace;
  if (!waits) return [];
  const links: Link[] = [];
  if (waits.length / 2 <= MOST_TESTED) {
    for (let i = 0; i < waits.length && links.length <= MOST_ARROWS; i += 2) {
      const [waiter, awaited] = [waits[i]!, waits[i + 1]!];
      if (start[waiter]! >= view.from && end[awaited]! <= view.to) links.push([awaited, waiter]);
    }
  } else {
    for (const { row, event, count } of bars) {
      if (row.host || row.phase !== 'running') continue;
      if (count > 1 || links.length > MOST_ARROWS) return [];
      for (const awaited of waitsOf(trace, event)) links.push([awaited, event]);
    }
  }
  return links.length <= MOST_ARROWS ? links : [];
}
