import { basename } from 'node:path';
import type { DebugReport, DebugRequest } from '../../../../shared/debug/model';
import { formatCount, plural } from '../../../../shared/format';
import { lineIn, type Element } from '../symbols';
import { runTo, stopOfWrite, whoIs } from './moves';
import type { RunRecord } from './record';
import { listStops, stopsAt } from './stops';

export interface Wanted extends Pick<DebugRequest, 'breakpoints' | 'list' | 'toFault'> {
  /** The work-item's last store there is the place to start at. */
  readonly store?: Element;
}

function toStore(record: RunRecord, { argument, offset, size }: Element) {
  const { events, run } = record;
  const { store, start } = run.given[argument]!;
  const writes = record.writes.get(-1 - store);
  const isIt = (event: number) =>
    events.item(event) === run.chosen && writes!.overlaps(event, start + offset, size);
  const event = writes?.all.filter(isIt).at(-1);
  return event === undefined ? undefined : stopOfWrite(record, event);
}

function firstStop(
  record: RunRecord,
  { breakpoints = [], store, toFault }: Wanted,
): Pick<DebugReport, 'start' | 'said'> {
  const item = record.run.chosen;
  const { stops, ending } = record.timeline(item);
  const who = whoIs(record, item);
  if (!stops.length) return { said: `${who} ran no line.` };
  const stored = store && toStore(record, store);
  if (stored) return { start: stored };
  const first = { item, stop: 0 };
  if (store)
    return {
      start: first,
      said: `${who} wrote that element in one run, but the store is not in this record of another.`,
    };
  const last = { item, stop: stops.length - 1 };
  if (ending === 'fault' && (toFault || !breakpoints.length)) return { start: last };
  if (!breakpoints.length) return { start: first };
  const { at, said, ended } = runTo(record, { item, stop: -1 }, false, breakpoints, () => false);
  if (!ended) return { start: at, said };

  const [only, other] = breakpoints;
  const line = lineIn(record.symbols, only!);
  const place = other ? 'a breakpoint' : `line ${only!.line} of ${basename(only!.file ?? '')}`;
  const withCondition =
    !other && only!.condition && record.timeline(item).arrivalsAt(line ?? -1)
      ? ` with ${only!.condition}`
      : '';
  const when =
    ending === 'finished'
      ? `in this launch of ${record.run.launch.kernel}`
      : 'before its record ends';
  return {
    start: ending === 'finished' ? first : last,
    said: `${who} never reaches ${place}${withCondition} ${when}.`,
  };
}

function gapsIn(record: RunRecord): string[] {
  const { chosen, lostAt, alone } = record.run;
  const { ending } = record.timeline(chosen);
  const events = formatCount(record.events.of(chosen).length - 1);
  return [
    ending === 'cut' &&
      `${whoIs(record, chosen)} goes on beyond its record, which is cut at the limit of about ${events} events.`,
    alone && 'Only this work-group ran: the launch is large, and no other can affect it.',
    lostAt < Infinity &&
      'The work-group wrote more to memory than the record holds. From there on, values in memory show as not recorded.',
  ].filter((sentence) => sentence !== false);
}

/** What a new record says at once: where to start, what it lacks, and the stops that were asked for. */
export function opening(record: RunRecord, asked: Wanted) {
  const { start, said } = firstStop(record, asked);
  const gaps = gapsIn(record);
  if (!asked.list) return { start, said, gaps };
  const [breakpoint] = asked.breakpoints ?? [];
  const found = breakpoint ? stopsAt(record, breakpoint) : start && !said ? [start.stop] : [];
  const stops = listStops(record, found, asked.list);
  if (stops.length < found.length)
    gaps.push(
      `Only the first ${formatCount(stops.length)} of ${plural(found.length, 'stop')} are listed.`,
    );
  return { start, said, gaps, stops };
}
