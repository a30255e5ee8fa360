import type { Size } from '../useSize';
import { scaleOf, ticksOf, type Axis, type Scale, type Tick } from './axis';
import type { ChartPalette } from './palette';

const CHARACTER_WIDTH = 7;
const LINE = 16;
const GAP = 6;
const Y_TICK_SPACING = 28;

/** The plot's rectangle within a chart, with its scales. */
export interface Frame {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
  readonly x: Scale & { readonly ticks: readonly Tick[]; readonly title?: string };
  readonly y: Frame['x'];
}

const widest = (ticks: readonly Tick[]) =>
  Math.max(3, ...ticks.map(({ label }) => label.length)) * CHARACTER_WIDTH;

export function frameOf(size: Size, x: Axis, y: Axis): Frame {
  const [top, bottom] = [10, size.height - LINE * (x.title ? 2 : 1) - GAP];
  const yTicks = ticksOf(y, Math.max(2, Math.min(10, (bottom - top) / Y_TICK_SPACING)));
  const [left, right] = [widest(yTicks) + 2 * GAP + (y.title ? LINE : 0), size.width - 12];
  const spacing = widest(ticksOf(x, (right - left) / 50)) + 24;
  const xTicks = ticksOf(x, (right - left) / spacing);
  return {
    left,
    right,
    top,
    bottom,
    x: { ...scaleOf(x, left, right), ticks: xTicks, title: x.title },
    y: { ...scaleOf(y, bottom, top), ticks: yTicks, title: y.title },
  };
}

export function drawFrame(context: CanvasRenderingContext2D, frame: Frame, palette: ChartPalette) {
  const { left, right, top, bottom, x, y } = frame;
  context.fillStyle = palette.grid;
  for (const { value } of y.ticks)
    context.fillRect(left, Math.round(y.pixelOf(value)), right - left, 1);
  context.fillStyle = palette.axis;
  context.fillRect(left, bottom, right - left, 1);
  for (const { value } of x.ticks) context.fillRect(Math.round(x.pixelOf(value)), bottom, 1, 4);

  context.font = palette.font;
  context.fillStyle = palette.muted;
  context.textBaseline = 'middle';
  context.textAlign = 'right';
  for (const { value, label } of y.ticks) context.fillText(label, left - GAP, y.pixelOf(value));
  context.textAlign = 'center';
  for (const { value, label } of x.ticks) {
    const last = right + 10 - context.measureText(label).width / 2;
    context.fillText(label, Math.min(last, x.pixelOf(value)), bottom + 12);
  }
  if (x.title) context.fillText(x.title, (left + right) / 2, bottom + 12 + LINE);
  if (!y.title) return;
  context.save();
  context.rotate(-Math.PI / 2);
  context.fillText(y.title, -(top + bottom) / 2, LINE / 2 + 2);
  context.restore();
}
