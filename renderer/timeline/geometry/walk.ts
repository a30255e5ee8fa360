import { search } from '../../../shared/search';
import { commandOf, locate, runningTime, type EventId } from '../../../shared/trace/events';
import { idOf, type Row, type Track, type TraceLayout } from '../../../shared/trace/layout';
import { clamp } from '../../../shared/trace/viewport';

export function trackOf({ trace, tracks }: TraceLayout, id: EventId): Track {
  const { queue } = commandOf(trace, id);
  return tracks.find((track) => track.host === id < 0 && track.queue === queue)!;
}

/** Where an event is among some that are in order of start, or -1. */
function positionIn(events: Uint32Array, start: Float64Array, event: number): number {
  const time = start[event]!;
  let position = search(0, events.length, (i) => start[events[i]!]! >= time);
  for (; start[events[position]!] === time; position++)
    if (events[position] === event) return position;
  return -1;
}

/** The row in which an event runs. */
export function rowOf(layout: TraceLayout, id: EventId): Row {
  const [{ start }, event] = locate(layout.trace, id);
  return trackOf(layout, id).rows.find((row) => positionIn(row.events, start, event) >= 0)!;
}

/** The event `step` places later on the same track. */
export function alongTrack(layout: TraceLayout, id: EventId, step: number): EventId {
  const [{ start }, event] = locate(layout.trace, id);
  const track = trackOf(layout, id);
  const position = positionIn(track.events, start, event) + step;
  return idOf(track, track.events[clamp(position, 0, track.events.length - 1)]!);
}

/** The event of a track that runs at a time, or nearest to it. */
export function nearestOn({ trace }: TraceLayout, track: Track, time: number): EventId {
  const { start, end } = track.host ? trace.host! : trace;
  const { events } = track;
  const next = search(0, events.length, (i) => start[events[i]!]! >= time);
  const [before, after] = [events[next - 1], events[next]];
  const takeAfter =
    before === undefined ||
    (after !== undefined && start[after]! - time <= Math.max(0, time - end[before]!));
  return idOf(track, takeAfter ? after! : before);
}

/** The nearest event on the track `step` places below. */
export function acrossTracks(layout: TraceLayout, id: EventId, step: number): EventId {
  const track = layout.tracks[layout.tracks.indexOf(trackOf(layout, id)) + step];
  const { from, to } = runningTime(layout.trace, id);
  return track ? nearestOn(layout, track, (from + to) / 2) : id;
}
