import { waitsOf } from '../../../shared/trace/columns';
import type { EventId } from '../../../shared/trace/events';
import { clamp, scaleOf } from '../../../shared/trace/viewport';
import { linksIn, type Link } from '../geometry/arrows';
import { rowOf } from '../geometry/walk';
import { dependents } from '../listing';
import type { Painter } from './painter';

/** The commands at which arrows end, and those that they leave. */
export type ArrowEnds = Record<'heads' | 'tails', ReadonlySet<number>>;

const HEAD = 5;
const MOST_EMPHASISED = 40;
/** An arrow from further off looks the same, and its coordinates would lose precision. */
const OUTSIDE = 200;

/** The ends of an event's bar, which may have been widened or nudged to be seen. */
function placeOf({ viewport }: Painter, event: number) {
  const row = rowOf(viewport.shown.layout, event);
  const scale = scaleOf(viewport.view, viewport.plotWidth);
  const x = (time: number) => clamp(scale(time), -OUTSIDE, viewport.plotWidth + OUTSIDE);
  const { left, right } = viewport.bars.find((bar) => bar.event === event && bar.row === row) ?? {
    left: x(row.from[event]!),
    right: x(row.to[event]!),
  };
  return { left, right, y: row.y + row.height / 2 };
}

function drawArrow(painter: Painter, [awaited, waiter]: Link, colour: string, width: number): void {
  const { context } = painter;
  const [from, to] = [placeOf(painter, awaited), placeOf(painter, waiter)];
  const bend = clamp((to.left - from.right) / 2, 14, 40);
  // Along one row, a straight line would strike through the labels.
  const lift = from.y === to.y ? 12 : 0;
  painter.use(colour);
  context.beginPath();
  context.moveTo(from.right, from.y);
  context.bezierCurveTo(
    from.right + bend,
    from.y + lift,
    to.left - HEAD - bend,
    to.y + lift,
    to.left - HEAD,
    to.y,
  );
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke();
  context.beginPath();
  context.moveTo(to.left, to.y);
  context.lineTo(to.left - HEAD - 1, to.y - 3);
  context.lineTo(to.left - HEAD - 1, to.y + 3);
  context.fill();
}

/** Those of the selected and the hovered command are drawn however many others are in view. */
export function drawArrows(
  painter: Painter,
  [selected, hovered]: readonly (EventId | undefined)[],
): ArrowEnds {
  const { shown, view, bars } = painter.viewport;
  const { trace } = shown;
  const plain = linksIn(trace, view, bars);
  for (const link of plain) drawArrow(painter, link, painter.palette.muted, 1);
  const links = [selected, hovered].flatMap((id) =>
    id === undefined ? [] : waitsOf(trace, id).map((awaited): Link => [awaited, id]),
  );
  if (selected !== undefined)
    for (const waiter of dependents(trace, selected).slice(0, MOST_EMPHASISED))
      links.push([selected, waiter]);
  for (const link of links) drawArrow(painter, link, painter.palette.text, 1.6);
  const ends = (side: 0 | 1) => new Set(plain.map((link) => link[side]));
  return { tails: ends(0), heads: ends(1) };
}
