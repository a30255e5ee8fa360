import { formatBytes, formatDuration, formatRate, formatShape } from '../format';
import { commandKind } from '../opencl/command-types';
import type { TraceEvent } from './columns';
import { formatInstant } from './ruler';

export type Detail = readonly [name: string, value: string];

/** The four timestamps in one unit, with the digits to tell the closest two apart. */
export function timesOf({ queued, submit, start, end }: TraceEvent): Detail[] {
  const gaps = [submit - queued, start - submit, end - start].filter((gap) => gap > 0);
  const resolution = Math.min(end / 100, ...gaps.map((gap) => gap / 10));
  return Object.entries({ Queued: queued, Submitted: submit, Started: start, Ended: end }).map(
    ([name, time]) => [name, formatInstant(time, resolution, end)],
  );
}

/** What the command did, and how fast. */
export function figuresOf(event: TraceEvent): Detail[] {
  const { type, queued, start, end, bytes, global, local } = event;
  const details: Detail[] = [
    ['Duration', formatDuration(end - start)],
    ['Waited', formatDuration(start - queued)],
  ];
  if (bytes) details.push(['Size', formatBytes(bytes)]);
  // A mapping need not move any bytes, so its rate would mean nothing.
  if (bytes && end > start && commandKind(type) !== 'map')
    details.push(['Rate', formatRate((bytes * 1e9) / (end - start), 'B/s')]);
  if (global)
    details.push(['Global', formatShape(global)], ['Local', local ? formatShape(local) : 'auto']);
  return details;
}
