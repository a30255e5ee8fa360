import { FLAW_COLOUR } from '../../../shared/results/colours';
import type { QueryOf, ValueRange } from '../../../shared/results/queries';
import { clamp } from '../../../shared/trace/viewport';
import { around, within, type Axis } from '../../ui/chart/axis';
import { Chart } from '../../ui/chart/Chart';
import type { Frame } from '../../ui/chart/frame';
import type { ChartPalette } from '../../ui/chart/palette';
import { usePointed, useSelection, useSharedRange, type ViewProps } from '../tile-props';
import { useQuery, type QueryResult } from '../useQuery';
import { titleOf } from '../view-state';

const MOST_BUCKETS_IN_VIEW = 2048;
const MARGIN_BUCKETS = 128;
const MIN_SPAN = 4;
/** Points this far apart get a dot each. */
const DOT_SPACING = 7;

type Samples = QueryResult<QueryOf<'envelope'>>;

/** Aligned powers of two, so that the picture holds still while it is panned. */
function bucketsFor({ from, to }: Axis) {
  const step = 2 ** Math.max(0, Math.ceil(Math.log2((to - from) / MOST_BUCKETS_IN_VIEW)));
  const unit = step * MARGIN_BUCKETS;
  const start = Math.max(0, Math.floor((from - step) / unit)) * unit;
  return { start, step, buckets: Math.ceil((to + step - start) / unit) * MARGIN_BUCKETS };
}

function valuesIn(
  { query: { start, step }, answer }: Samples,
  { from, to }: Axis,
): ValueRange | undefined {
  const part = (values: Float64Array) =>
    values
      .subarray(
        Math.max(0, Math.floor((from - start) / step)),
        Math.max(0, Math.ceil((to - start) / step) + 1),
      )
      .filter(Number.isFinite);
  const [least, most] = [Math.min(...part(answer.min)), Math.max(...part(answer.max))];
  return least <= most ? [least, most] : undefined;
}

function drawSamples(
  context: CanvasRenderingContext2D,
  { x, y, top }: Frame,
  palette: ChartPalette,
  { query: { start, step }, answer: { min, max, flawed } }: Samples,
) {
  const pixelOf = (bucket: number) => x.pixelOf(start + bucket * step + (step - 1) / 2);
  const spacing = pixelOf(1) - pixelOf(0);
  context.strokeStyle = context.fillStyle = palette.series[0]!;
  if (spacing < 1) {
    // A bar for each bucket, which reaches the one before. A path this dense is slow to stroke.
    for (let i = 0; i < min.length; i++) {
      if (Number.isNaN(min[i])) continue;
      const joined = i > 0 && !Number.isNaN(min[i - 1]);
      const high = y.pixelOf(joined ? Math.max(max[i]!, min[i - 1]!) : max[i]!);
      const low = y.pixelOf(joined ? Math.min(min[i]!, max[i - 1]!) : min[i]!);
      context.fillRect(Math.floor(pixelOf(i)), high - 0.75, 1, low - high + 1.5);
    }
  } else {
    context.lineWidth = 1.5;
    context.lineJoin = context.lineCap = 'round';
    for (let i = 0; i < min.length; i++) {
      if (Number.isNaN(min[i])) continue;
      if (!i || Number.isNaN(min[i - 1])) context.moveTo(pixelOf(i), y.pixelOf(min[i]!));
      context.lineTo(pixelOf(i), y.pixelOf(min[i]!));
      if (step > 1) context.lineTo(pixelOf(i), y.pixelOf(max[i]!));
      if (spacing >= DOT_SPACING) context.fillRect(pixelOf(i) - 2, y.pixelOf(min[i]!) - 2, 4, 4);
    }
    context.stroke();
  }
  context.fillStyle = FLAW_COLOUR;
  flawed.forEach((flaw, i) => flaw && context.fillRect(pixelOf(i) - 1.5, top - 6, 3, 7));
}

/** Each value against its index. Where many share a pixel, the line covers them all. */
export function Plot(viewState: ViewProps) {
  const { board, shown, choice, lane, choose, select, pointAt } = viewState;
  const last = shown.buffer.length - 1;
  const bounds = { from: -0.5, to: last + 0.5, whole: true };
  const x = within(choice.span ?? bounds, bounds);
  const samples = useQuery(board, { kind: 'envelope', ...shown.valuesRef, lane, ...bucketsFor(x) });
  const hovered = usePointed(viewState);
  const values = useSharedRange(viewState, samples && valuesIn(samples, x));
  const selected = useSelection(viewState, (index) => {
    const half = (x.to - x.from) / 2;
    if (index < x.from || index > x.to) choose({ span: { from: index - half, to: index + half } });
  });
  const indexAt = (place: number) => clamp(Math.round(place), 0, last);

  return (
    <Chart
      label={`Plot of ${titleOf(viewState)}`}
      x={x}
      y={values ? around(...values) : around(0, 1)}
      minSpan={MIN_SPAN}
      draw={(context, frame, palette) => {
        if (samples) drawSamples(context, frame, palette, samples);
        for (const [index, colour] of [
          [hovered, palette.muted],
          [selected, palette.series[1]!],
        ] as const) {
          context.fillStyle = colour;
          if (typeof index === 'number')
            context.fillRect(Math.round(frame.x.pixelOf(index)), 0, 1, frame.bottom);
        }
      }}
      onView={(span) => choose({ span: span && span.to - span.from <= last ? span : undefined })}
      onHover={(at) => pointAt(at && indexAt(at.x))}
      onPick={(at) => select(indexAt(at.x))}
      onStep={(by) => {
        pointAt(undefined);
        select(indexAt(selected === undefined ? x.from : selected + by.x));
      }}
    />
  );
}
