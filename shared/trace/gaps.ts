import { BLOCK, firstFrom, type Series } from './series';
import { inSlices, type Pausable } from './slices';
import { clamp, spanOf, type TimeRange } from './viewport';

/** A time in which a device ran nothing. */
export interface Gap extends TimeRange {
  /** Unique in its trace. */
  readonly id: number;
  /** The command that ended it. None for the time after a device's last. */
  readonly before?: number;
}

/** One device's share of a trace. All of `extent` is either in a command or in a gap. */
export interface DeviceTime {
  /** Only where the trace has several. */
  readonly name?: string;
  readonly extent: TimeRange;
  readonly busy: Series;
  /** The id of the gap before its first command. The others count on by position in `busy`. */
  readonly firstGap: number;
  /** For each block of `busy`, the length of all gaps before the one that leads to it. */
  readonly idleBefore: Float64Array;
  readonly idleNs: number;
}

type Bounded = Pick<DeviceTime, 'busy' | 'extent'>;

export const gapStart = ({ busy, extent }: Bounded, position: number): number =>
  position ? busy.to[busy.furthest[position - 1]!]! : extent.from;

const gapEnd = ({ busy, extent }: Bounded, position: number): number =>
  position < busy.events.length ? busy.from[busy.events[position]!]! : extent.to;

/** 0 where the command at a position began before all earlier ones had ended. */
export const gapLength = (device: Bounded, position: number): number =>
  Math.max(0, gapEnd(device, position) - gapStart(device, position));

export const gapAt = (device: DeviceTime, position: number): Gap => ({
  id: device.firstGap + position,
  from: gapStart(device, position),
  to: gapEnd(device, position),
  before: device.busy.events[position],
});

export function deviceOfGap<Device extends DeviceTime>(devices: readonly Device[], id: number) {
  let i = devices.length - 1;
  while (devices[i]!.firstGap > id) i--;
  return devices[i]!;
}

export function gapById(devices: readonly DeviceTime[], id: number): Gap {
  const device = deviceOfGap(devices, id);
  return gapAt(device, id - device.firstGap);
}

export function* idleSums(device: Bounded): Pausable<Pick<DeviceTime, 'idleBefore' | 'idleNs'>> {
  const positions = device.busy.events.length + 1;
  const sums = { idleBefore: new Float64Array(Math.ceil(positions / BLOCK)), idleNs: 0 };
  yield* inSlices(positions, (from, to) => {
    for (let i = from; i < to; i++) {
      if (i % BLOCK === 0) sums.idleBefore[i / BLOCK] = sums.idleNs;
      sums.idleNs += gapLength(device, i);
    }
  });
  return sums;
}

/** The idle time from the trace's start up to `time`. `position` is that of the next command. */
export function idleUntil(
  device: DeviceTime,
  time: number,
  position = firstFrom(device.busy, time),
): number {
  const block = Math.floor(position / BLOCK);
  let sum = device.idleBefore[block]!;
  for (let i = block * BLOCK; i < position; i++) sum += gapLength(device, i);
  return sum + clamp(time - gapStart(device, position), 0, gapLength(device, position));
}

/** How long anything ran within `range`. Commands that overlap count once. */
export function busyTime(device: DeviceTime, range: TimeRange): number {
  const { extent } = device;
  const [from, to] = [range.from, range.to].map((time) => clamp(time, extent.from, extent.to));
  return to! - from! - (idleUntil(device, to!) - idleUntil(device, from!));
}

/** The gaps in view that last `least` or more. The cost follows the view, not the events. */
export function gapsIn(device: DeviceTime, view: TimeRange, least: number): Gap[] {
  const gaps: Gap[] = [];
  // Any gap that is long enough holds one of these times.
  for (let time = view.from, low = 0; time <= view.to + least; time += least) {
    const position = firstFrom(device.busy, time, low);
    const gap = gapAt(device, (low = position));
    const isNew = gap.id !== gaps.at(-1)?.id;
    if (isNew && spanOf(gap) >= least && gap.from < view.to && gap.to > view.from) gaps.push(gap);
  }
  return gaps;
}
