import { ChartLine } from 'lucide-react';
import { titleOf, trendOf, type TrendPoint } from '../../shared/history/log';
import type { Entry, History } from '../../shared/history/model';
import { around } from '../ui/chart/axis';
import { Chart } from '../ui/chart/Chart';
import type { Frame } from '../ui/chart/frame';
import type { ChartPalette } from '../ui/chart/palette';
import { timeAxis } from '../ui/chart/scales';
import { EmptyState } from '../ui/EmptyState';
import { useHistory } from './store';

const LEGEND: Record<TrendPoint['standing'], string> = {
  alike: '',
  unlike: 'Grey: other data or another method.',
  'other results': 'Red: wrong or changed outputs.',
};

const timeOf = ({ entry }: TrendPoint) => entry.measurement.total;
const select = (point?: TrendPoint) => point && useHistory.setState({ selected: point.entry.id });

/** Each Bench's median and its interval, in the order of the experiments. */
export function Trend({ history, entry }: { history: History; entry: Entry }) {
  const points = trendOf(history, entry);
  if (!points.length) {
    return (
      <EmptyState icon={ChartLine} title="No Bench on this device yet">
        The trend has a point for each.
      </EmptyState>
    );
  }
  const at = points.findIndex((point) => point.entry === entry);

  function draw(context: CanvasRenderingContext2D, frame: Frame, palette: ChartPalette) {
    const { x, y, left, right, top } = frame;
    const colours = {
      alike: palette.series[0]!,
      unlike: palette.series[7]!,
      'other results': palette.error,
    };
    points.forEach((point, i) => {
      if (point.standing === 'alike')
        context.lineTo(x.pixelOf(i), y.pixelOf(timeOf(point).medianNs));
    });
    context.strokeStyle = colours.alike;
    context.lineWidth = 1.5;
    context.stroke();

    let labelledTo = left;
    points.forEach((point, i) => {
      const { medianNs, intervalNs } = timeOf(point);
      const [across, level, high] = [x.pixelOf(i), y.pixelOf(medianNs), y.pixelOf(intervalNs[1])];
      context.fillStyle = palette.axis;
      if (point.entry.id === history.pinned)
        for (let dash = left; dash < right; dash += 8) context.fillRect(dash, level, 4, 1);
      context.fillStyle = colours[point.standing];
      context.fillRect(across - 0.5, high, 1, y.pixelOf(intervalNs[0]) - high);
      context.beginPath();
      context.arc(across, level, i === at ? 5 : 3, 0, 2 * Math.PI);
      context.fill();

      const { name } = point.entry;
      if (!name) return;
      const { width } = context.measureText(name);
      const from = Math.max(left + 2, Math.min(across - width / 2, right - width));
      if (from < labelledTo) return;
      context.fillStyle = palette.text;
      context.textAlign = 'left';
      context.fillText(name, from, level - 12 < top ? level + 13 : level - 12);
      labelledTo = from + width + 6;
    });
  }

  const legend = [...new Set(points.map(({ standing }) => LEGEND[standing]))];
  return (
    <figure className="history-trend">
      <Chart
        label={`Trend: ${points.map((point) => titleOf(point.entry)).join(', ')}`}
        x={{
          ...around(-0.3, points.length - 0.7, 0),
          whole: true,
          format: (i) => (points[i] ? `#${points[i].entry.id}` : ''),
        }}
        y={timeAxis(points.flatMap((point) => timeOf(point).intervalNs))}
        draw={draw}
        onPick={({ x }) => select(points[Math.round(x)])}
        onStep={({ x }) => select(points[at + Math.sign(x)])}
      />
      <figcaption className="muted">
        On {points[0]!.entry.device!.name}. {legend.join(' ')}
      </figcaption>
    </figure>
  );
}
