import type { EventId } from './events';
import type { Trace } from './model';
import { indicesWhere, keeping, partition, sortedBy } from './order';
import type { TimeRange } from './viewport';

/** Running commands get tall rows. The waits before them get thin rows beneath. */
export type Phase = 'running' | 'waiting';

const ROWS = {
  running: { height: 20, gap: 2, most: 32 },
  // A loop can queue thousands of commands at once: past the last row, waits share it.
  waiting: { height: 11, gap: 1, most: 3 },
} as const;
const HOST_ROW_HEIGHT = 16;
const TRACK_PADDING = 3;

/** Events in a form that can be searched by time. */
export interface Series {
  /** The trace's columns that bound them. */
  readonly from: Float64Array;
  readonly to: Float64Array;
  /** In order of `from`. */
  readonly events: Uint32Array;
  /** For each position, the event up to there that ends last, so that ends can be searched too. */
  readonly furthest: Uint32Array;
}

/** Its events overlap only if it is the last row that a track may have. */
export interface Row extends Series {
  /** The trace that its events index: the run's own, or the host's. */
  readonly source: Trace;
  readonly host: boolean;
  readonly phase: Phase;
  readonly y: number;
  readonly height: number;
}

export interface Track {
  readonly queue: string;
  readonly host: boolean;
  readonly y: number;
  readonly height: number;
  readonly rows: readonly Row[];
  /** In order of start. */
  readonly events: Uint32Array;
}

export interface TraceLayout {
  readonly trace: Trace;
  readonly tracks: readonly Track[];
  readonly height: number;
  /** Of the commands. */
  readonly extent: TimeRange;
  /** With the host's spans, such as the build before the first command. */
  readonly whole: TimeRange;
  /** The commands in order of start. */
  readonly ordered: Uint32Array;
  /** All that kept the device at work, on any queue. */
  readonly busy: Series;
  readonly meanDuration: number;
}

export const idOf = ({ host }: Pick<Row, 'host'>, event: number): EventId =>
  host ? ~event : event;

/** `events` must be in order of `from`. */
export function seriesOf(events: Uint32Array, from: Float64Array, to: Float64Array): Series {
  let furthest = events;
  for (let i = 1; i < events.length; i++) {
    if (to[events[i]!]! >= to[furthest[i - 1]!]!) continue;
    if (furthest === events) furthest = events.slice();
    furthest[i] = furthest[i - 1]!;
  }
  return { from, to, events, furthest };
}

/** Gives each event, in order of `from`, the first of `most` rows that is free when it begins. */
export function stack(events: Uint32Array, from: Float64Array, to: Float64Array, most: number) {
  const rowOf = new Uint16Array(events.length);
  const freeAt = new Float64Array(most).fill(-Infinity);
  let rows = 0;
  for (let i = 0; i < events.length; i++) {
    const event = events[i]!;
    let row = 0;
    while (row < most - 1 && freeAt[row]! > from[event]!) row++;
    freeAt[row] = to[event]!;
    rowOf[i] = row;
    if (row >= rows) rows = row + 1;
  }
  return partition(events, rows, (_, i) => rowOf[i]!);
}

export const inOrderOfStart = ({ start }: Trace): Uint32Array =>
  sortedBy(
    indicesWhere(start.length, () => true),
    (event) => start[event]!,
  );

/** The events of each queue that has any, in order of first use. */
export function byQueue({ commands, command }: Trace, events: Uint32Array) {
  const queues = new Map<string, number>();
  for (const { queue } of commands) queues.set(queue, queues.get(queue) ?? queues.size);
  const queueOf = commands.map(({ queue }) => queues.get(queue)!);
  const members = partition(events, queues.size, (event) => queueOf[command[event]!]!);
  return [...queues.keys()]
    .map((queue, i) => ({ queue, events: members[i]! }))
    .filter(({ events }) => events.length);
}

/** Work that may be paused at each `yield`. */
export type Pausable<Result> = Generator<void, Result>;

function* rowsOf(source: Trace, host: boolean, events: Uint32Array, top: number): Pausable<Row[]> {
  const { queued, start, end } = source;
  const waiters = keeping(events, (event) => start[event]! > queued[event]!);
  const phases = [
    ['running', events, start, end],
    ['waiting', sortedBy(waiters, (event) => queued[event]!), queued, start],
  ] as const;
  const rows: Row[] = [];
  let y = top;
  for (const [phase, members, from, to] of phases) {
    yield;
    const height = host ? HOST_ROW_HEIGHT : ROWS[phase].height;
    for (const row of stack(members, from, to, ROWS[phase].most)) {
      rows.push({ ...seriesOf(row, from, to), source, host, phase, y, height });
      y += height + ROWS[phase].gap;
    }
  }
  return rows;
}

export function extentOf({ queued, start, end }: Trace): TimeRange {
  let [from, to] = [Infinity, -Infinity];
  for (let i = 0; i < end.length; i++) {
    from = Math.min(from, queued[i]!, start[i]!);
    to = Math.max(to, end[i]!);
  }
  return end.length ? { from, to } : { from: 0, to: 0 };
}

/** A user event is the host's doing, though it is among the commands. */
export function busyOf(trace: Trace, ordered = inOrderOfStart(trace)): Series {
  const onDevice = trace.commands.map(({ type }) => type !== 'CL_COMMAND_USER');
  const events = keeping(ordered, (event) => onDevice[trace.command[event]!]!);
  return seriesOf(events, trace.start, trace.end);
}

/** A track a host thread, then a track a queue. It holds for every zoom, so it is made once. */
export function* layingOut(trace: Trace): Pausable<TraceLayout> {
  const ordered = inOrderOfStart(trace);
  yield;
  const tracks: Track[] = [];
  let y = 0;
  for (const source of trace.host ? [trace.host, trace] : [trace]) {
    const host = source !== trace;
    for (const { queue, events } of byQueue(source, host ? inOrderOfStart(source) : ordered)) {
      yield;
      const rows = yield* rowsOf(source, host, events, y + TRACK_PADDING);
      const height = rows.at(-1)!.y + rows.at(-1)!.height + TRACK_PADDING + 1 - y;
      tracks.push({ queue, host, y, height, rows, events });
      y += height;
    }
  }
  yield;
  const extent = extentOf(trace);
  const host = trace.host ? extentOf(trace.host) : extent;
  let total = 0;
  for (let i = 0; i < ordered.length; i++) total += trace.end[i]! - trace.start[i]!;
  return {
    trace,
    tracks,
    height: y,
    extent,
    whole: { from: Math.min(extent.from, host.from), to: Math.max(extent.to, host.to) },
    ordered,
    busy: busyOf(trace, ordered),
    meanDuration: total / (ordered.length || 1),
  };
}
