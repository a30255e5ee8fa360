import { useMemo } from 'react';
import { formatDuration } from '../../shared/format';
import { formatClock } from '../../shared/tune/budget';
import type { Row } from '../../shared/tune/rows';
import { Chart } from '../ui/chart/Chart';
import type { Frame } from '../ui/chart/frame';
import type { ChartPalette } from '../ui/chart/palette';
import type { Point } from '../ui/gestures';
import { ChartFigure } from './ChartFigure';
import { records, timeRange } from './rows';
import { hover, select, useTune } from './store';
import type { ViewProps } from './TrialTable';

const REACH = 12;
const MARGIN = 1.15;

/** A failure has no time, and lies along the top. */
const placeOf = ({ atMs, medianNs }: Row, { x, y, top }: Frame): Point => ({
  x: x.pixelOf(atMs / 1000),
  y: medianNs === undefined ? top - 2 : y.pixelOf(Math.max(1, medianNs)),
});

function nearest(rows: readonly Row[], at: Point, frame: Frame): number | undefined {
  let [found, least]: [number | undefined, number] = [undefined, REACH];
  for (const row of rows) {
    const { x, y } = placeOf(row, frame);
    const distance = Math.hypot(x - frame.x.pixelOf(at.x), y - frame.y.pixelOf(at.y));
    if (distance < least) [found, least] = [row.order, distance];
  }
  return found;
}

export function ProgressChart({ rows }: ViewProps) {
  const baselineNs = useTune((tune) => tune.report?.baselineNs);
  const marked = useTune((tune) => tune.hovered ?? tune.selected);
  const [leaders, [least, most]] = useMemo(() => [records(rows), timeRange(rows)], [rows]);
  const seconds = Math.max(1, (rows.at(-1)!.atMs / 1000) * 1.02);

  function draw(context: CanvasRenderingContext2D, frame: Frame, palette: ChartPalette) {
    for (const row of rows) {
      const { x, y } = placeOf(row, frame);
      context.fillStyle = row.outcome === 'ok' ? palette.series[7]! : palette.error;
      context.fillRect(x - 2, y - 2, 4, 4);
    }
    if (baselineNs) {
      context.fillStyle = palette.series[1]!;
      for (let x = frame.left; x < frame.right; x += 8)
        context.fillRect(x, Math.round(frame.y.pixelOf(baselineNs)), 4, 1);
    }
    const places = leaders.map((row) => placeOf(row, frame));
    places.forEach(({ x, y }, i) => {
      context.lineTo(x, y);
      context.lineTo(places[i + 1]?.x ?? frame.right, y);
    });
    Object.assign(context, { strokeStyle: palette.series[0], lineWidth: 2 }).stroke();
    if (!rows[marked ?? -1]) return;
    const { x, y } = placeOf(rows[marked!]!, frame);
    context.beginPath();
    context.arc(x, y, 5, 0, 2 * Math.PI);
    Object.assign(context, { strokeStyle: palette.text, lineWidth: 1.5 }).stroke();
  }

  const caption = (
    <span className="tuning-key">
      <b className="leader" /> Best so far <b /> Trial <b className="failed" /> Failed
      {!!baselineNs && (
        <>
          <b className="before" /> The job before
        </>
      )}
    </span>
  );
  return (
    <ChartFigure {...{ rows, caption }}>
      <Chart
        label={`The best time as the search went on, from ${leaders.map(({ medianNs }) => formatDuration(medianNs)).join(' to ') || 'none'}`}
        x={{ from: 0, to: seconds, whole: true, format: (value) => formatClock(value * 1000) }}
        y={{
          from: Math.min(least, baselineNs || least) / MARGIN,
          to: Math.max(most, baselineNs ?? 0) * MARGIN,
          log: true,
          format: formatDuration,
        }}
        draw={draw}
        onHover={(at, frame) => hover(at && nearest(rows, at, frame))}
        onPick={(at, frame) => select(nearest(rows, at, frame))}
      />
    </ChartFigure>
  );
}
