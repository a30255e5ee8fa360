import type { Trace } from './model';
import type { TimeRange } from './viewport';

/** Running commands get tall rows. The waits before them get thin rows beneath. */
export type Phase = 'running' | 'waiting';

const ROWS = {
  running: { height: 22, gap: 2, most: 32 },
  // A loop can queue thousands of commands at once: past the last row, waits share it.
  waiting: { height: 12, gap: 1, most: 3 },
} as const;
const TRACK_PADDING = 5;

export interface Row {
  readonly phase: Phase;
  readonly y: number;
  readonly height: number;
  /** The trace's columns that bound this phase. */
  readonly from: Float64Array;
  readonly to: Float64Array;
  /** Its events, in order of `from`. They overlap only in the last row that a track may have. */
  readonly events: Uint32Array;
  /** For each position, the event up to there that ends last, so that ends can be searched too. */
  readonly furthest: Uint32Array;
}

export interface Track {
  readonly queue: string;
  readonly y: number;
  readonly height: number;
  readonly rows: readonly Row[];
}

export interface TraceLayout {
  readonly trace: Trace;
  readonly tracks: readonly Track[];
  readonly height: number;
  readonly extent: TimeRange;
  readonly meanDuration: number;
}

/** Gives each event the first row that is free when it begins. */
function stack(events: readonly number[], from: Float64Array, to: Float64Array, most: number) {
  const rows: number[][] = [];
  const freeAt: number[] = [];
  for (const event of [...events].sort((a, b) => from[a]! - from[b]!)) {
    let row = 0;
    while (row < most - 1 && (freeAt[row] ?? -Infinity) > from[event]!) row++;
    (rows[row] ??= []).push(event);
    freeAt[row] = to[event]!;
  }
  return rows.map((row) => Uint32Array.from(row));
}

function furthestOf(events: Uint32Array, to: Float64Array): Uint32Array {
  let furthest = events[0]!;
  return events.map((event) => (furthest = to[event]! >= to[furthest]! ? event : furthest));
}

function trackOf(trace: Trace, queue: string, members: readonly number[], top: number): Track {
  const waiters = members.filter((event) => trace.start[event]! > trace.queued[event]!);
  const phases = [
    ['running', members, trace.start, trace.end],
    ['waiting', waiters, trace.queued, trace.start],
  ] as const;
  const rows: Row[] = [];
  let y = top + TRACK_PADDING;
  for (const [phase, all, from, to] of phases) {
    const { height, gap, most } = ROWS[phase];
    for (const events of stack(all, from, to, most)) {
      rows.push({ phase, y, height, from, to, events, furthest: furthestOf(events, to) });
      y += height + gap;
    }
  }
  return { queue, y: top, height: y + TRACK_PADDING - top, rows };
}

/** A track a queue, in order of first use. It holds for every zoom, so it is made once a trace. */
export function layOut(trace: Trace): TraceLayout {
  const queues = new Map(trace.commands.map(({ queue }) => [queue, [] as number[]]));
  const membersOf = trace.commands.map(({ queue }) => queues.get(queue)!);
  const extent = { from: 0, to: 0 };
  let busy = 0;
  trace.command.forEach((command, event) => {
    membersOf[command]!.push(event);
    extent.from = Math.min(extent.from, trace.queued[event]!, trace.start[event]!);
    extent.to = Math.max(extent.to, trace.end[event]!);
    busy += trace.end[event]! - trace.start[event]!;
  });
  const tracks: Track[] = [];
  let height = 0;
  for (const [queue, members] of queues) {
    if (!members.length) continue;
    tracks.push(trackOf(trace, queue, members, height));
    height += tracks.at(-1)!.height;
  }
  return { trace, tracks, height, extent, meanDuration: busy / (trace.command.length || 1) };
}
