import { search } from '../../../shared/search';
import type { Row } from '../../../shared/trace/layout';
import { firstFrom } from '../../../shared/trace/series';
import { clamp, scaleOf, spanOf, type TimeRange } from '../../../shared/trace/viewport';

/** What is drawn for one event, or for several that begin in one pixel. */
export interface Bar {
  readonly row: Row;
  readonly event: number;
  /** It stands for `count` events from this position in the row. */
  readonly position: number;
  readonly count: number;
  readonly left: number;
  readonly right: number;
}

/**
 * Beside a compile of 100 ms, a kernel and the read after it fall in one pixel. Where a row has
 * room, such bars are widened and set side by side, at most `nudge` from their true place.
 */
const SPARSE = { width: 4, nudge: 12, pitch: 1, apart: 4 };
const DENSE = { width: 1, nudge: 0, pitch: 1, apart: 1 };
/** Far more events than pixels make a mere texture, which is not worth most of a frame's time. */
const CROWDED = {
  running: { width: 2, nudge: 0, pitch: 4, apart: 1 },
  waiting: { width: 1, nudge: 0, pitch: 16, apart: 1 },
};
const CROWDED_EVENTS_A_PIXEL = { running: 2, waiting: 0.5 };
const SPARSE_PIXELS_AN_EVENT = 8;

/** How far from a bar the pointer may be. */
const REACH = 4;

/** The bars of a row that are in view, left to right. The cost follows the width, not the events. */
export function barsOf(row: Row, view: TimeRange, width: number): Bar[] {
  const { events, furthest, from, to } = row;
  const x = scaleOf(view, width);
  const first = search(0, events.length, (i) => to[furthest[i]!]! >= view.from);
  const end = search(first, events.length, (i) => from[events[i]!]! > view.to);
  const sparse = row.phase === 'running' && (end - first) * SPARSE_PIXELS_AN_EVENT <= width;
  const crowded = end - first > width * CROWDED_EVENTS_A_PIXEL[row.phase];
  const style = sparse ? SPARSE : crowded ? CROWDED[row.phase] : DENSE;
  const pitch = (spanOf(view) / width) * style.pitch;

  const bars: Bar[] = [];
  let covered = -1;
  function add(event: number, position: number, count: number, begins: number, ends: number) {
    const left = clamp(covered, x(begins), Math.max(-1, x(begins)) + style.nudge);
    const right = Math.max(Math.min(x(ends), width + 1), left + style.width);
    if (right <= covered || ends < view.from) return;
    bars.push({ row, event, position, count, left: Math.max(left, covered), right });
    covered = right;
  }

  for (let i = first; i < end;) {
    const begins = from[events[i]!]!;
    const limit = Math.max(begins, view.from) + pitch;
    const next = Math.min(end, firstFrom(row, limit, i + 1, pitch / 8));
    const last = furthest[next - 1]!;
    if (next - i <= style.apart)
      for (let k = i; k < next; k++) add(events[k]!, k, 1, from[events[k]!]!, to[events[k]!]!);
    else if (to[last]! - from[last]! < pitch)
      add(events[(i + next - 1) >>> 1]!, i, next - i, begins, to[last]!);
    else {
      add(events[(i + next - 2) >>> 1]!, i, next - i - 1, begins, Math.max(begins, from[last]!));
      add(last, next - 1, 1, from[last]!, to[last]!);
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
