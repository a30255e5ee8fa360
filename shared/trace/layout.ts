import { COMMAND_TYPES } from '../opencl/command-types';
import type { EventId } from './events';
import { idleSums, type DeviceTime } from './gaps';
import { busyOf, compilesOf, type Compile } from './idle';
import type { Trace } from './model';
import { keeping, sortedBy } from './order';
import { inOrderOfStart, seriesOf, splitBy, stack, type Series } from './series';
import { inSlices, summing, type Pausable } from './slices';
import { hasUntimedWork } from './untimed';
import type { TimeRange } from './viewport';

/** Running commands get tall rows. The waits before them get thin rows beneath. */
export type Phase = 'running' | 'waiting';

const ROWS = {
  running: { height: 20, gap: 2, most: 32 },
  // A loop can queue thousands of commands at once: past the last row, waits share it.
  waiting: { height: 11, gap: 1, most: 3 },
} as const;
const HOST_ROW_HEIGHT = 16;
const IDLE_ROW_HEIGHT = 16;
const TRACK_PADDING = 3;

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

/** The row above a device's queues. */
export interface IdleRow extends DeviceTime {
  readonly y: number;
  readonly height: number;
}

export interface TraceLayout {
  readonly trace: Trace;
  readonly tracks: readonly Track[];
  /** None if the trace is not of OpenCL, or if some of its work has no times. */
  readonly devices: readonly IdleRow[];
  readonly height: number;
  /** Of the commands. */
  readonly extent: TimeRange;
  /** With the host's spans, such as the build before the first command. */
  readonly whole: TimeRange;
  /** The commands in order of start. */
  readonly ordered: Uint32Array;
  /** All that kept the device at work, on any queue. */
  readonly busy: Series;
  readonly compiles: readonly Compile[];
  readonly meanDuration: number;
}

export const idOf = ({ host }: Pick<Row, 'host'>, event: number): EventId =>
  host ? ~event : event;

function* rowsOf(source: Trace, host: boolean, events: Uint32Array, top: number): Pausable<Row[]> {
  const { queued, start, end } = source;
  const waiters = host
    ? new Uint32Array()
    : yield* keeping(events, (event) => start[event]! > queued[event]!);
  const phases = [
    ['running', events, start, end],
    ['waiting', yield* sortedBy(waiters, (event) => queued[event]!), queued, start],
  ] as const;
  const rows: Row[] = [];
  let y = top;
  for (const [phase, members, from, to] of phases) {
    const height = host ? HOST_ROW_HEIGHT : ROWS[phase].height;
    for (const row of yield* stack(members, from, to, ROWS[phase].most)) {
      rows.push({ ...(yield* seriesOf(row, from, to)), source, host, phase, y, height });
      y += height + ROWS[phase].gap;
    }
  }
  return rows;
}

export function* extentOf({ queued, start, end }: Trace): Pausable<TimeRange> {
  const extent = { from: Infinity, to: -Infinity };
  yield* inSlices(end.length, (first, last) => {
    for (let i = first; i < last; i++) {
      extent.from = Math.min(extent.from, queued[i]!, start[i]!);
      extent.to = Math.max(extent.to, end[i]!);
    }
  });
  return end.length ? extent : { from: 0, to: 0 };
}

const hasDeviceTimes = (trace: Trace) =>
  trace.commands.some(({ type }) => (COMMAND_TYPES as string[]).includes(type)) &&
  !hasUntimedWork(trace);

/**
 * A track a host thread, then for each device its idle row and a track a queue. It holds for every
 * zoom, so it is made once.
 */
export function* layingOut(trace: Trace): Pausable<TraceLayout> {
  const [tracks, devices] = [[] as Track[], [] as IdleRow[]];
  let y = 0;
  function* addTracks(source: Trace, all: Uint32Array): Pausable<void> {
    const host = source !== trace;
    for (const [queue, events] of yield* splitBy(source, all, ({ queue }) => queue)) {
      const rows = yield* rowsOf(source, host, events, y + TRACK_PADDING);
      const height = rows.at(-1)!.y + rows.at(-1)!.height + TRACK_PADDING + 1 - y;
      tracks.push({ queue, host, y, height, rows, events });
      y += height;
    }
  }

  const { host, start, end } = trace;
  if (host) yield* addTracks(host, yield* inOrderOfStart(host));
  const extent = yield* extentOf(trace);
  const ordered = yield* inOrderOfStart(trace);
  const busy = yield* busyOf(trace, ordered);
  const parts = yield* splitBy(trace, ordered, ({ device }) => device);
  let firstGap = 0;
  for (const [name, events] of parts) {
    const device = { extent, busy: parts.length > 1 ? yield* busyOf(trace, events) : busy };
    if (device.busy.events.length && hasDeviceTimes(trace)) {
      const place = { y: y + TRACK_PADDING, height: IDLE_ROW_HEIGHT };
      devices.push({ name, firstGap, ...device, ...(yield* idleSums(device)), ...place });
      firstGap += device.busy.events.length + 1;
      y += IDLE_ROW_HEIGHT + 2 * TRACK_PADDING;
    }
    yield* addTracks(trace, events);
  }

  const outer = host ? yield* extentOf(host) : extent;
  return {
    trace,
    tracks,
    devices: devices.length > 1 ? devices : devices.map((only) => ({ ...only, name: undefined })),
    height: y,
    extent,
    whole: { from: Math.min(extent.from, outer.from), to: Math.max(extent.to, outer.to) },
    ordered,
    busy,
    compiles: yield* compilesOf(trace, busy),
    meanDuration: (yield* summing(end.length, (i) => end[i]! - start[i]!)) / (end.length || 1),
  };
}
