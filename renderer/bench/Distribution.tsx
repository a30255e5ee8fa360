import type { Timing } from '../../shared/bench/model';
import { formatSpan } from '../../shared/bench/text';
import { formatDuration } from '../../shared/format';
import { around } from '../ui/chart/axis';
import { Chart } from '../ui/chart/Chart';
import { durationAxis } from '../ui/chart/scales';
import { binsOf } from './plot';

interface Props {
  readonly timing: Timing;
  readonly earlier?: { readonly timing: Timing; readonly name: string };
}

/** The share of the samples at each time, with the median and its interval. */
export function Distribution({ timing, earlier }: Props) {
  const layers = [earlier?.timing, timing].flatMap((shown) =>
    shown ? { shown, bins: binsOf(shown), colour: shown === timing ? 0 : 7 } : [],
  );
  const bins = layers.flatMap((layer) => layer.bins);
  const x = around(Math.min(...bins.map((b) => b.fromNs)), Math.max(...bins.map((b) => b.toNs)));
  const tallest = Math.max(...bins.map(({ share }) => share));
  const { fromNs, toNs, above } = timing.histogram;
  return (
    <figure className="bench-chart">
      <Chart
        label={`Distribution of the samples, ${formatSpan([fromNs, toNs])}`}
        x={durationAxis(x)}
        y={{ from: 0, to: tallest * 1.1, format: (share) => `${Math.round(share * 100)}%` }}
        draw={(context, { x, y, top, bottom }, { series, text }) => {
          for (const { shown, bins, colour } of layers) {
            const span = (from: number, to: number, upTo: number, gap = 0) => {
              const width = Math.max(1, x.pixelOf(to) - x.pixelOf(from) - gap);
              context.fillRect(x.pixelOf(from), upTo, width, bottom - upTo);
            };
            context.fillStyle = series[colour]!;
            context.globalAlpha = 0.15;
            if (shown === timing) span(...shown.intervalNs, top);
            context.globalAlpha = shown === timing ? 0.85 : 0.5;
            for (const bin of bins) span(bin.fromNs, bin.toNs, y.pixelOf(bin.share), 1);
            context.globalAlpha = 1;
            if (shown === timing) context.fillStyle = text;
            span(shown.medianNs, shown.medianNs, top);
          }
        }}
      />
      <figcaption className="ellipsis">
        <i className="interval" title="The median, within its 95% interval" /> median{' '}
        {earlier && (
          <>
            <i className="earlier" /> {earlier.name}{' '}
          </>
        )}
        {above > 0 && (
          <span title={`Outliers past the last bar, up to ${formatDuration(timing.maxNs)}`}>
            · {above} above
          </span>
        )}
      </figcaption>
    </figure>
  );
}

/** In the order taken, where a clock that ramps or a busy spell shows. */
export function SampleSeries({ timing: { seriesNs, samples } }: Props) {
  const each = samples / seriesNs.length;
  return (
    <figure className="bench-chart">
      <Chart
        label="The samples in order"
        x={{ from: 0, to: samples, whole: true }}
        y={durationAxis(around(Math.min(...seriesNs), Math.max(...seriesNs)))}
        draw={(context, { x, y }, { series }) => {
          seriesNs.forEach((ns, i) => context.lineTo(x.pixelOf((i + 0.5) * each), y.pixelOf(ns)));
          context.strokeStyle = series[0]!;
          context.lineWidth = 1.5;
          context.stroke();
        }}
      />
      <figcaption>The samples in order</figcaption>
    </figure>
  );
}
