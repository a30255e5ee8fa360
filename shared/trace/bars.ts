import type { Row } from './layout';
import { search } from './order';
import { clamp, scaleOf, spanOf, type TimeRange } from './viewport';

/** What is drawn for one event, or for several that begin in one pixel. */
export interface Bar {
  readonly row: Row;
  readonly event: number;
  /** How many events it stands for. */
  readonly count: number;
  readonly left: number;
  readonly right: number;
}

/**
 * Beside a compile of 100 ms, a kernel and the read after it fall in one pixel. Where a row has
 * room, such bars are widened and set side by side, at most `nudge` from their true place.
 */
const SPARSE = { width: 4, nudge: 12, perPixel: 4 };
const DENSE = { width: 1, nudge: 0, perPixel: 1 };
const SPARSE_PIXELS_AN_EVENT = 8;

/** How far from a bar the pointer may be. */
const REACH = 4;

/** The bars of a row that are in view, left to right. The cost follows the width, not the events. */
export function barsOf(row: Row, view: TimeRange, width: number): Bar[] {
  const { events, furthest, from, to } = row;
  const x = scaleOf(view, width);
  const nsPerPixel = spanOf(view) / width;
  const first = search(0, events.length, (i) => to[furthest[i]!]! >= view.from);
  const end = search(first, events.length, (i) => from[events[i]!]! > view.to);
  const sparse = row.phase === 'running' && (end - first) * SPARSE_PIXELS_AN_EVENT <= width;
  const style = sparse ? SPARSE : DENSE;

  const bars: Bar[] = [];
  let covered = -1;
  function add(event: number, count: number, begins: number, ends: number) {
    const left = clamp(covered, x(begins), Math.max(-1, x(begins)) + style.nudge);
    const right = Math.max(Math.min(x(ends), width + 1), left + style.width);
    if (right <= covered || ends < view.from) return;
    bars.push({ row, event, count, left: Math.max(left, covered), right });
    covered = right;
  }

  for (let i = first; i < end;) {
    const begins = from[events[i]!]!;
    const limit = Math.max(begins, view.from) + nsPerPixel;
    const next = search(i + 1, end, (k) => from[events[k]!]! >= limit);
    const last = furthest[next - 1]!;
    if (next - i <= style.perPixel)
      for (const event of events.subarray(i, next)) add(event, 1, from[event]!, to[event]!);
    else if (to[last]! - from[last]! < nsPerPixel)
      add(events[(i + next - 1) >>> 1]!, next - i, begins, to[last]!);
    else {
      add(events[(i + next - 2) >>> 1]!, next - i - 1, begins, begins);
      add(last, 1, from[last]!, to[last]!);
    }
    i = next;
  }
  return bars;
}

/** The bar under a point, or the nearest in that row if it is close. */
export function barAt(bars: readonly Bar[], x: number, y: number): Bar | undefined {
  const distance = ({ left, right }: Bar) => Math.max(left - x, x - right);
  return bars
    .filter((bar) => y >= bar.row.y && y <= bar.row.y + bar.row.height && distance(bar) <= REACH)
    .sort((a, b) => distance(a) - distance(b))[0];
}
