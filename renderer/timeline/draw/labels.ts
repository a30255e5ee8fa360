import { formatDuration } from '../../../shared/format';
import { commandAt, nameAt } from '../../../shared/trace/columns';
import { durationAt, formatRunningTime } from '../../../shared/trace/untimed';
import type { Bar } from '../geometry/bars';
import { trackOf } from '../geometry/walk';
import { WAIT_OPACITY } from '../kinds';
import type { ArrowEnds } from './arrows';
import { drawBars } from './bars';
import { TEXT_PADDING, type Painter } from './painter';

// Labels come after the arrows, each on a ground of its own, so no arrow crosses a word.

const LEAST_LABEL_ROOM = 16;
/** Left free beside a bar where an arrow leaves or arrives. */
const ARROW_ROOM = 14;

/** Names the longer of the two waits. */
function labelWait(painter: Painter, { row, event, count, left, right }: Bar): void {
  if (count > 1 || right - Math.max(0, left) < 4 * LEAST_LABEL_ROOM) return;
  const { source, y, height } = row;
  const [queued, submit, start] = [
    source.queued[event]!,
    source.submit[event]!,
    source.start[event]!,
  ];
  const phase = submit - queued > start - submit ? 'queued' : 'submitted';
  const [from, to] = phase === 'queued' ? [queued, submit] : [submit, start];
  const text = `${nameAt(source, event)} ${phase} for ${formatDuration(to - from)}`;
  const [x, width] = [Math.max(0, left, painter.x(from)) + TEXT_PADDING, painter.widthOf(text)];
  if (x + width + 2 >= Math.min(right, painter.x(to))) return;
  const { fill } = painter.colourOf(source, event);
  painter.fill(painter.palette.background, x - 1, y, width + 2, height);
  painter.fill(fill, x - 1, y, width + 2, height, WAIT_OPACITY[phase]);
  painter.write(painter.palette.text, text, x, y + height / 2);
}

/** Inside the bar if it fits; else in the gap beside it, of which each neighbour has half. */
function labelRun(painter: Painter, ends: ArrowEnds, bar: Bar, before?: Bar, after?: Bar): void {
  const { row, event, left, right, count } = bar;
  if (count > 1) return;
  const { palette, viewport } = painter;
  const inside = right - Math.max(0, left) - 2 * TEXT_PADDING;
  const freeLeft = before?.row === row ? (left - before.right) / 2 : left;
  const freeRight = after?.row === row ? (after.left - right) / 2 : viewport.plotWidth - right;
  if (inside < TEXT_PADDING && Math.max(freeLeft, freeRight) < LEAST_LABEL_ROOM) return;
  const head = !row.host && ends.heads.has(event) ? ARROW_ROOM : 0;
  const tail = !row.host && ends.tails.has(event) ? ARROW_ROOM : 0;
  const onLeft = freeLeft - head - 2 * TEXT_PADDING;
  const onRight = freeRight - tail - 2 * TEXT_PADDING;
  const room = Math.max(inside, onLeft, onRight);
  if (room < LEAST_LABEL_ROOM && inside < TEXT_PADDING) return;

  const name = nameAt(row.source, event);
  const full = `${name}  ${formatRunningTime(durationAt(row.source, event))}`;
  const y = row.y + row.height / 2;
  const fitting = (width: number) =>
    [full, name].find((text) => painter.widthOf(text) <= width) ??
    painter.shorten(commandAt(row.source, event).label, width);
  if (inside === room || painter.widthOf(name) <= inside) {
    const { fill, ink } = painter.colourOf(row.source, event);
    const text = fitting(inside);
    if (text) painter.onGround(ink, fill, text, Math.max(0, left) + TEXT_PADDING, y);
    return;
  }
  // A side with no arrow is the better one, if the name fits there.
  const fits = (width: number) => painter.widthOf(name) <= width;
  const toRight = head !== tail && fits(head ? onRight : onLeft) ? !!head : onRight >= onLeft;
  const text = fitting(toRight ? onRight : onLeft);
  const x = toRight
    ? right + tail + TEXT_PADDING
    : left - head - TEXT_PADDING - painter.widthOf(text);
  if (text) painter.caption(row.host ? palette.muted : palette.text, text, x, y);
}

export function labelBars(painter: Painter, bars: readonly Bar[], ends: ArrowEnds): void {
  bars.forEach((bar, i) => {
    if (bar.row.phase === 'running') labelRun(painter, ends, bar, bars[i - 1], bars[i + 1]);
  });
  painter.inSmallFont(() => {
    for (const bar of bars) if (bar.row.phase === 'waiting') labelWait(painter, bar);
  });
}

/** Where waits share a row, those of the selected command are brought to the front. */
export function raiseWaits(painter: Painter, event: number): void {
  const { shown, bars } = painter.viewport;
  const row = trackOf(shown.layout, event).rows.at(-1)!;
  const [left, right] = [painter.x(row.from[event]!), painter.x(row.to[event]!)];
  const own = (bar: Bar) => bar.event === event && bar.row.phase === 'waiting';
  if (
    row.phase !== 'waiting' ||
    right - left < 1 ||
    bars.some((bar) => own(bar) && bar.row !== row)
  )
    return;
  const bar = { row, event, position: 0, count: 1, left, right };
  painter.fill(painter.palette.background, left, row.y, right - left, row.height);
  drawBars(painter, [bar]);
  painter.inSmallFont(() => labelWait(painter, bar));
  painter.outline(row, [left, right], 0.5);
}
