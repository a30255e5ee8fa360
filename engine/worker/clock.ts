import type { TimeSource } from '../../shared/trace/clock';

/** A command's end on the device's clock, and two times on the host's between which it ended. */
export interface Reading {
  readonly before: bigint;
  readonly stamp: bigint;
  readonly after: bigint;
}

/** What a unit of the device's clock may last, in the host's nanoseconds. */
type Bounds = readonly [least: number, most: number];

/** No real clock is within its first microsecond. rusticl's stamps are always 0, 1, 2 and 3. */
const LEAST_REAL_STAMP = 1000n;
/** A clock that is shown to be within this factor of a known unit has that unit. */
const NEAR = 1.25;
/** The tick of Apple silicon's 24 MHz counter, in nanoseconds. */
const APPLE_TICK = 125 / 3;
/** Any other unit must be measured to within this factor. */
const EXACT = 1.01;
/** How long a clock is watched, in nanoseconds: before a correction, if erratic, and at most. */
const WATCH = { least: 20e6, erratic: 100e6, most: 2e9 };
const LEAST_READINGS = 8;
/** Each pause is this share of the time so far, which exposes a clock that stops when idle. */
const PAUSE = 1 / 3;

function boundsOf(early: Reading, late: Reading): Bounds {
  const units = Number(late.stamp - early.stamp);
  if (units <= 0) return [Infinity, Infinity];
  return [Number(late.before - early.after) / units, Number(late.after - early.before) / units];
}

const isNear = ([least, most]: Bounds, unit: number) => least >= unit / NEAR && most <= unit * NEAR;

function unitWithin([least, most]: Bounds): number | undefined {
  if (isNear([least, most], APPLE_TICK) && least <= APPLE_TICK && APPLE_TICK <= most)
    return APPLE_TICK;
  return most <= least * EXACT ? (least + most) / 2 : undefined;
}

/**
 * Holds a device's clock against the host's. Any two readings bound its unit, and a busy machine
 * only widens those bounds, so no delay can make a true clock look false. A true one is accepted
 * after about ten readings. A false one is corrected only if all of its readings agree.
 */
export function checkClock(read: () => Reading, pause: (ns: number) => void): TimeSource {
  const readings: Reading[] = [];
  let [least, most] = [0, Infinity];
  for (;;) {
    const latest = read();
    if (latest.stamp < LEAST_REAL_STAMP) return { clock: 'host' };
    for (const earlier of readings) {
      const bounds = boundsOf(earlier, latest);
      if (isNear(bounds, 1)) return { clock: 'device' };
      [least, most] = [Math.max(least, bounds[0]), Math.min(most, bounds[1])];
    }
    readings.push(latest);
    const watched = Number(latest.before - readings[0]!.after);
    if (readings.length >= LEAST_READINGS && watched >= WATCH.least) {
      const steady = least <= most && least < Infinity;
      const unrefuted = steady && least <= NEAR && most >= 1 / NEAR;
      const clockScale = steady && !unrefuted && unitWithin([least, most]);
      if (clockScale) return { clock: 'device', clockScale };
      if (watched >= (steady ? WATCH.most : WATCH.erratic))
        return { clock: unrefuted ? 'device' : 'host' };
    }
    if (watched > 0) pause(watched * PAUSE);
  }
}
