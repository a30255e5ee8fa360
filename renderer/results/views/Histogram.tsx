import { ChartColumn } from 'lucide-react';
import { useState } from 'react';
import { plural } from '../../../shared/format';
import type { Histogram as Bins, Summary } from '../../../shared/results/queries';
import { isInteger } from '../../../shared/types/scalars';
import { around, within, type Axis } from '../../ui/chart/axis';
import { Chart } from '../../ui/chart/Chart';
import { EmptyState } from '../../ui/EmptyState';
import { formatFigure } from '../text';
import type { ViewProps } from '../tile-props';
import { useQuery } from '../useQuery';
import { titleOf } from '../view-state';

/** Every value of a byte gets a bin of its own. */
const binCount = (whole: boolean, { finite }: Summary) =>
  whole ? 256 : Math.min(128, Math.max(16, Math.ceil(Math.sqrt(finite))));

/** Where a bin is drawn. A whole number lies in the middle of its bar. */
function edgesOf({ start, width, whole }: Bins, bin: number, { from, to }: Axis) {
  if (!width) return [start - (to - from) / 50, start + (to - from) / 50] as const;
  const left = start + bin * width - (whole ? 0.5 : 0);
  return [left, left + width] as const;
}

function describeBin({ start, width, whole, counts }: Bins, bin: number, total: number): string {
  const [least, most] = [start + bin * width, start + (bin + 1) * width - (whole ? 1 : 0)];
  const values = [...new Set([least, most])].map((value) => formatFigure(value)).join(' to ');
  const share = Number(((100 * counts[bin]!) / total).toPrecision(3));
  return `${values}: ${plural(counts[bin]!, 'value')} (${share}%)`;
}

export function Histogram(viewState: ViewProps) {
  const { board, shown, choice, lane, summaries, choose, pointAt } = viewState;
  const whole = isInteger(shown.lanes[lane]!.scalar);
  const summary = summaries?.of.get(lane);
  const [min, max] = [summary?.min ?? NaN, summary?.max ?? NaN];
  const bounds = {
    ...(whole ? around(min - 0.5, max + 0.5, 0.01) : around(min, max, 0.01)),
    whole,
  };
  const x = within(choice.valueSpan ?? bounds, bounds);
  const bins = useQuery(
    board,
    summary?.finite && summaries?.current
      ? {
          kind: 'histogram',
          ...shown.valuesRef,
          lane,
          bins: binCount(whole, summary),
          range: x === bounds || min === max ? undefined : [x.from, x.to],
        }
      : undefined,
  )?.answer;
  const [hovered, setHovered] = useState(-1);

  if (summary && !summary.finite)
    return (
      <EmptyState icon={ChartColumn} title="Nothing to count">
        Every value is NaN or infinite.
      </EmptyState>
    );

  const tallest = Math.max(1, ...(bins?.counts ?? []));
  const y = choice.logCounts
    ? { from: 0.5, to: tallest * 1.5, log: true, whole: true }
    : { from: 0, to: tallest * 1.03, whole: true };
  return (
    <Chart
      label={`Histogram of ${titleOf(viewState)}`}
      {...{ x, y }}
      minSpan={whole ? 4 : Math.max(Math.abs(x.from), Math.abs(x.to)) * 1e-12}
      draw={(context, frame, palette) =>
        bins?.counts.forEach((count, bin) => {
          if (!count) return;
          const [left, right] = edgesOf(bins, bin, x).map((edge) =>
            Math.round(frame.x.pixelOf(edge)),
          ) as [number, number];
          // A lone outlier must not vanish beside a million.
          const height = Math.max(2, frame.bottom - frame.y.pixelOf(count));
          const width = right - left > 4 ? right - left - 1 : Math.max(1, right - left);
          context.fillStyle = palette.series[bin === hovered ? 1 : 0]!;
          context.fillRect(left, frame.bottom - height, width, height);
        })
      }
      onView={(valueSpan) => choose({ valueSpan })}
      onHover={(at) => {
        const under = (_: number, bin: number) => {
          const [left, right] = edgesOf(bins!, bin, x);
          return at !== undefined && at.x >= left && at.x < right;
        };
        const bin = bins?.counts.findIndex(under) ?? -1;
        setHovered(bin);
        pointAt(bin < 0 ? undefined : describeBin(bins!, bin, shown.buffer.length));
      }}
    />
  );
}
