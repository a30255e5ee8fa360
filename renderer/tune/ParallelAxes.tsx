import { useMemo, useRef } from 'react';
import { formatCount, formatDuration } from '../../shared/format';
import type { ChartPalette } from '../ui/chart/palette';
import { ChartCanvas } from '../ui/chart/ChartCanvas';
import type { Point } from '../ui/gestures';
import { useSize } from '../ui/useSize';
import { ChartFigure, colourOf } from './ChartFigure';
import { speedOf, timed, timeRange, type Timed } from './rows';
import { hover, select, useTune } from './store';
import type { ViewProps } from './TrialTable';

const MARGINS = { left: 34, right: 54, top: 8, bottom: 24 };
const LABEL_HEIGHT = 14;
const MOST_LINES = 1000;
const REACH = 6;

/** A line for each correct trial, through its value on every axis and then its time. */
export function ParallelAxes({ rows, axes }: ViewProps) {
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  const marked = useTune((tune) => tune.hovered ?? tune.selected);
  const lines = useMemo(
    () =>
      timed(rows)
        .sort((a, b) => a.medianNs - b.medianNs)
        .slice(0, MOST_LINES),
    [rows],
  );
  const range = timeRange(lines);

  const spacing = (size.width - MARGINS.left - MARGINS.right) / axes.length;
  const height = size.height - MARGINS.top - MARGINS.bottom;
  const xOf = (axis: number) => MARGINS.left + axis * spacing;
  const yOf = (share: number) => MARGINS.top + (1 - share) * height;
  const shareOf = (index: number, count: number) => (count > 1 ? index / (count - 1) : 0.5);
  const heightsOf = ({ params, medianNs }: Timed) =>
    [
      ...axes.map(({ name, values }) => shareOf(values.indexOf(params[name]!), values.length)),
      1 - speedOf(medianNs, range),
    ].map(yOf);

  /** The fastest of the lines that pass the point. */
  function trialAt({ x, y }: Point): number | undefined {
    const place = Math.max(0, Math.min(axes.length, (x - MARGINS.left) / spacing));
    return lines.find((row) => {
      const heights = heightsOf(row);
      const [from, to] = [heights[Math.floor(place)]!, heights[Math.ceil(place)]!];
      return Math.abs(from + (to - from) * (place % 1) - y) < REACH;
    })?.order;
  }

  function draw(context: CanvasRenderingContext2D, palette: ChartPalette) {
    function stroke(row: Timed, strokeStyle: string, lineWidth: number) {
      context.beginPath();
      heightsOf(row).forEach((y, axis) => context.lineTo(xOf(axis), y));
      Object.assign(context, { strokeStyle, lineWidth }).stroke();
    }
    function label(text: string, x: number, y: number, textAlign: CanvasTextAlign) {
      Object.assign(context, {
        textAlign,
        strokeStyle: palette.background,
        lineWidth: 3,
      }).strokeText(text, x, y);
      context.fillText(text, x, y);
    }

    context.globalAlpha = lines.length > 100 ? 0.45 : 0.8;
    for (const row of [...lines].reverse()) {
      // Without the end of the colour map that is lost against the background.
      const shade = speedOf(row.medianNs, range) * 0.75 + (palette.dark ? 0.25 : 0);
      stroke(row, colourOf(shade), 1.25);
    }
    Object.assign(context, {
      globalAlpha: 1,
      font: palette.font,
      textBaseline: 'middle',
      lineJoin: 'round',
    });
    const shown = lines.find((row) => (marked === undefined ? row.best : row.order === marked));
    if (shown) stroke(shown, palette.text, 2);

    [...axes, { name: 'Median', values: [] }].forEach(({ name, values }, axis) => {
      context.fillStyle = palette.axis;
      context.fillRect(Math.round(xOf(axis)), MARGINS.top, 1, height);
      context.fillStyle = palette.text;
      label(name, xOf(axis), size.height - 8, 'center');
      const step = Math.ceil((values.length - 1) / Math.max(1, height / LABEL_HEIGHT)) || 1;
      values.forEach(
        (value, i) =>
          i % step || label(String(value), xOf(axis) - 4, yOf(shareOf(i, values.length)), 'right'),
      );
    });
    if (lines.length)
      range.forEach((ns, end) => label(formatDuration(ns), xOf(axes.length) + 5, yOf(end), 'left'));
  }

  const caption =
    lines.length === MOST_LINES
      ? `A line for each of the ${formatCount(MOST_LINES)} fastest trials`
      : 'A line for each correct trial';
  return (
    <ChartFigure {...{ rows, caption }}>
      <ChartCanvas
        label="Each trial's params and time, on parallel axes"
        onHover={(at) => hover(at && trialAt(at))}
        onPick={(at) => select(trialAt(at))}
        {...{ box, size, draw }}
      />
    </ChartFigure>
  );
}
