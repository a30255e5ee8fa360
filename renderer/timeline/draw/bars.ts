import { formatDuration } from '../../../shared/format';
import { commandAt } from '../../../shared/trace/columns';
import { kindOf } from '../../../shared/trace/events';
import { HOST_TYPES } from '../../../shared/trace/model';
import { formatRunningTime } from '../../../shared/trace/untimed';
import { clamp } from '../../../shared/trace/viewport';
import type { Bar } from '../geometry/bars';
import { trackOf } from '../geometry/walk';
import { WAIT_OPACITY } from '../kinds';
import { TEXT_PADDING, type Painter } from './painter';

const LEAST_LABEL_ROOM = 16;
/** Narrower bars than this have no gap between them. */
const LEAST_GAPPED = 4;

const colourOf = ({ palette }: Painter, { row, event }: Bar): string =>
  palette.kinds[kindOf(commandAt(row.source, event))];

const isThin = ({ left, right, count }: Bar) => count > 1 || right - left < LEAST_GAPPED;

function drawBar(painter: Painter, colour: string, { row, event, left }: Bar, right: number): void {
  const { y, height } = row;
  if (row.phase === 'running') return painter.fill(colour, left, y, right - left, height);
  const submit = clamp(painter.x(row.source.submit[event]!), left, right);
  if (submit > left) painter.fill(colour, left, y, submit - left, height, WAIT_OPACITY.queued);
  if (right > submit)
    painter.fill(colour, submit, y, right - submit, height, WAIT_OPACITY.submitted);
}

/** Zoomed out, each pixel has a bar of its own: those that touch and look alike are filled as one. */
export function drawBars(painter: Painter, bars: readonly Bar[]): void {
  for (let i = 0; i < bars.length;) {
    const first = bars[i++]!;
    const colour = colourOf(painter, first);
    let right = first.right - (isThin(first) ? 0 : 1);
    for (; isThin(first) && i < bars.length; i++) {
      const next = bars[i]!;
      const touches = next.row === first.row && next.left - right < 0.5;
      if (!touches || !isThin(next) || colourOf(painter, next) !== colour) break;
      right = next.right;
    }
    drawBar(painter, colour, first, right);
  }
}

/** Names the longer of the two waits. */
function labelWait(painter: Painter, { row, event, left, right }: Bar): void {
  if (right - Math.max(0, left) < 4 * LEAST_LABEL_ROOM) return;
  const { source } = row;
  const [queued, submit, start] = [
    source.queued[event]!,
    source.submit[event]!,
    source.start[event]!,
  ];
  const phase = submit - queued > start - submit ? 'queued' : 'submitted';
  const [from, to] = phase === 'queued' ? [queued, submit] : [submit, start];
  const text = `${commandAt(source, event).label} ${phase} for ${formatDuration(to - from)}`;
  const x = Math.max(0, left, painter.x(from)) + TEXT_PADDING;
  if (x + painter.widthOf(text) < Math.min(right, painter.x(to)))
    painter.write(painter.palette.text, text, x, row.y + row.height / 2);
}

/** Inside the bar if it fits; else in the gap beside it, of which each neighbour has half. */
function labelRun(painter: Painter, bar: Bar, before?: Bar, after?: Bar): void {
  const { row, event, left, right, count } = bar;
  if (count > 1) return;
  const { palette, viewport } = painter;
  const inside = right - Math.max(0, left) - 2 * TEXT_PADDING;
  const onLeft = (before?.row === row ? (left - before.right) / 2 : left) - 2 * TEXT_PADDING;
  const onRight =
    (after?.row === row ? (after.left - right) / 2 : viewport.plotWidth - right) - 2 * TEXT_PADDING;
  const room = Math.max(inside, onLeft, onRight);
  if (room < LEAST_LABEL_ROOM && inside < TEXT_PADDING) return;

  const { label: name, untimed } = commandAt(row.source, event);
  const full = `${name}  ${formatRunningTime(untimed ? NaN : row.to[event]! - row.from[event]!)}`;
  const y = row.y + row.height / 2;
  if (inside === room || painter.widthOf(name) <= inside) {
    const text = painter.widthOf(full) <= inside ? full : painter.shorten(name, inside);
    const pale = kindOf(commandAt(row.source, event)) in HOST_TYPES;
    return painter.write(
      pale ? palette.text : palette.onBar,
      text,
      Math.max(0, left) + TEXT_PADDING,
      y,
    );
  }
  const text = painter.widthOf(full) <= room ? full : painter.shorten(name, room);
  const x = onRight === room ? right + TEXT_PADDING : left - TEXT_PADDING - painter.widthOf(text);
  if (text) painter.caption(row.host ? palette.muted : palette.text, text, x, y);
}

export function labelBars(painter: Painter, bars: readonly Bar[]): void {
  bars.forEach(
    (bar, i) => bar.row.phase === 'running' && labelRun(painter, bar, bars[i - 1], bars[i + 1]),
  );
  painter.context.font = painter.palette.smallFont;
  for (const bar of bars) if (bar.row.phase === 'waiting') labelWait(painter, bar);
  painter.context.font = painter.palette.font;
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
  const bar = { row, event, count: 1, left, right };
  painter.fill(painter.palette.background, left, row.y, right - left, row.height);
  drawBars(painter, [bar]);
  labelBars(painter, [bar]);
  outline(painter, bar, 1);
}

export function outline(painter: Painter, { row, left, right }: Bar, width: number): void {
  const { context, palette } = painter;
  painter.use(palette.text);
  context.strokeStyle = palette.text;
  context.lineWidth = row.phase === 'running' ? width : 0.5;
  context.strokeRect(Math.round(left) - 0.5, row.y - 0.5, Math.round(right - left), row.height + 1);
}
