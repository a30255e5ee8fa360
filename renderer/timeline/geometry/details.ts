import {
  formatBytes,
  formatCount,
  formatDuration,
  formatPercent,
  formatRate,
  formatShape,
  plural,
} from '../../../shared/format';
import { commandKind } from '../../../shared/opencl/command-types';
import { commandAt, type TraceEvent } from '../../../shared/trace/columns';
import { busyTime } from '../../../shared/trace/gaps';
import type { TraceLayout } from '../../../shared/trace/layout';
import { inSlices, type Pausable } from '../../../shared/trace/slices';
import { formatRunningTime } from '../../../shared/trace/untimed';
import { spanOf, type TimeRange } from '../../../shared/trace/viewport';
import { formatInstant } from './ruler';

export type Detail = readonly [name: string, value: string];

/** The timestamps in one unit, with the digits to tell the closest two apart. */
export function timesOf({ queued, submit, start, end, untimed }: TraceEvent): Detail[] {
  if (untimed) return [];
  const gaps = [submit - queued, start - submit, end - start].filter((gap) => gap > 0);
  const magnitude = Math.max(end, -queued);
  const resolution = Math.min(magnitude / 100, ...gaps.map((gap) => gap / 10));
  // The host's spans have no waits, and other programs' traces may not tell them.
  const waits = {
    ...(queued < start && { Queued: queued }),
    ...(submit < start && { Submitted: submit }),
  };
  return Object.entries({ ...waits, Started: start, Ended: end }).map(([name, time]) => [
    name,
    formatInstant(time, resolution, magnitude),
  ]);
}

/** What the command did, and how fast. */
export function figuresOf(event: TraceEvent): Detail[] {
  const { type, queued, start, end, global, local, work } = event;
  const bytes = event.bytes ?? work?.bytes;
  const details: Detail[] = [['Duration', formatRunningTime(event.untimed ? NaN : end - start)]];
  if (event.pass) details.push(['Pass', event.pass.map(formatCount).join(', inner pass ')]);
  if (start > queued) details.push(['Waited', formatDuration(start - queued)]);
  if (bytes) details.push(['Size', formatBytes(bytes)]);
  // A mapping need not move any bytes, so its rate would mean nothing.
  if (bytes && end > start && commandKind(type) !== 'map')
    details.push(['Rate', formatRate((bytes * 1e9) / (end - start), 'B/s')]);
  if (work?.flops && end > start)
    details.push(['Compute', formatRate((work.flops * 1e9) / (end - start), 'FLOP/s')]);
  if (global)
    details.push(['Global', formatShape(global)], ['Local', local ? formatShape(local) : 'auto']);
  return details;
}

/** The totals of a range and of `events`, the commands chosen within it. */
export function* describeRange(
  { trace, devices }: TraceLayout,
  range: TimeRange,
  events: Uint32Array,
): Pausable<string> {
  const sums = { ns: 0, bytes: 0, untimed: 0 };
  yield* inSlices(events.length, (from, to) => {
    for (let i = from; i < to; i++) {
      sums.ns += trace.end[events[i]!]! - trace.start[events[i]!]!;
      const command = commandAt(trace, events[i]!);
      sums.bytes += command.bytes ?? 0;
      if (command.untimed) sums.untimed++;
    }
  });
  const { ns, bytes, untimed } = sums;
  const span = spanOf(range);
  const busy = devices.map((device) => {
    const share = formatPercent(busyTime(device, range) / (span || 1));
    return device.name ? `${device.name} ${share} busy` : `${share} busy`;
  });
  return [
    [formatDuration(Math.round(span)), ...busy].join(', '),
    `${plural(events.length - untimed, 'command')}, ${formatDuration(ns)}`,
    ...(untimed ? [`${formatCount(untimed)} untimed`] : []),
    ...(bytes ? [formatBytes(bytes)] : []),
  ].join(' · ');
}
