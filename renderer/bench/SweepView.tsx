import { useState } from 'react';
import type { Sweep } from '../../shared/bench/model';
import { timingsOf } from '../../shared/bench/text';
import { isError } from '../../shared/problem';
import { Chart } from '../ui/chart/Chart';
import { Select } from '../ui/Field';
import { KernelChoice, useKernel } from './KernelChoice';
import {
  guideFor,
  metricAxis,
  metricsFor,
  paramAxis,
  SCALES,
  scalesFor,
  type Scales,
} from './plot';
import { TimingTable } from './TimingTable';

/** The guide is drawn in this many pieces, as it bends where only one axis is logarithmic. */
const GUIDE_PIECES = 64;

export function SweepView({ sweep: { param, points } }: { sweep: Sweep }) {
  const [selected, select] = useState<number>();
  const [wanted, setWanted] = useState<string>();
  const [picked, pick] = useState<Scales>();
  const timings = points.map(({ measurement }) => (measurement ? timingsOf(measurement) : []));
  const names = [...new Set(timings.flat().map(({ name }) => name))];
  const kernel = useKernel(names);
  const rows = points.map(({ value, problems }, i) => ({
    value,
    label: String(value),
    timing: timings[i]!.find(({ name }) => name === kernel),
    note: problems.find(isError)?.message,
  }));
  const metrics = metricsFor(rows.flatMap(({ timing }) => timing ?? []));
  const metric = metrics.find(({ title }) => title === wanted) ?? metrics[0];
  if (!metric) return <TimingTable heading={param} rows={rows} onSelect={select} />;

  const marks = rows
    .flatMap((row, index) => {
      const reading = row.timing && metric.read(row.timing);
      return reading ? { index, param: row.value, wrong: !!row.note, ...reading } : [];
    })
    .sort((a, b) => a.param - b.param);
  const possible = scalesFor(marks);
  const scales = possible.find((each) => each === picked) ?? possible[0]!;
  const values = marks.map((mark) => mark.param);
  const { axis, placeOf, paramAt } = paramAxis(param, values, scales !== 'linear');
  const guide = guideFor(
    marks.filter(({ wrong }) => !wrong),
    metric,
  );

  return (
    <div className="bench-sweep-room">
      <div className="bench-sweep">
        <figure className="bench-chart">
          <figcaption>
            <Select
              aria-label="Plotted"
              value={metric.title}
              options={metrics.map(({ title }) => title)}
              onChoose={setWanted}
            />
            of <KernelChoice names={names} />
            <Select aria-label="Axes" value={scales} onChoose={pick}>
              {Object.entries(SCALES).map(([key, title]) => (
                <option key={key} value={key} disabled={!possible.includes(key as Scales)}>
                  {title}
                </option>
              ))}
            </Select>
            {guide !== undefined && <span className="bench-guide">proportional to {param}</span>}
          </figcaption>
          <Chart
            label={`${metric.title} by ${param}. ${SCALES[scales]}`}
            x={axis}
            y={metricAxis(marks, metric, scales === 'log')}
            onPick={(at, { x }) => {
              const away = (mark: { param: number }) =>
                Math.abs(x.pixelOf(placeOf(mark.param)) - x.pixelOf(at.x));
              select(marks.reduce((a, b) => (away(b) < away(a) ? b : a)).index);
            }}
            draw={(context, { x, y, left, right }, { series, error, muted }) => {
              if (guide !== undefined) {
                for (let piece = 0; piece <= GUIDE_PIECES; piece++) {
                  const across = left + ((right - left) * piece) / GUIDE_PIECES;
                  context.lineTo(across, y.pixelOf(guide * paramAt(x.valueAt(across))));
                }
                context.save();
                context.setLineDash([4, 4]);
                context.globalAlpha = 0.6;
                context.strokeStyle = muted;
                context.stroke();
                context.restore();
                context.beginPath();
              }
              for (const { param, value, wrong } of marks)
                if (!wrong) context.lineTo(x.pixelOf(placeOf(param)), y.pixelOf(value));
              context.strokeStyle = series[0]!;
              context.lineWidth = 1.5;
              context.stroke();
              for (const { index, param, value, low, high, wrong } of marks) {
                context.fillStyle = wrong ? error : series[0]!;
                const [across, top] = [x.pixelOf(placeOf(param)), y.pixelOf(high)];
                context.fillRect(across - 0.5, top, 1, y.pixelOf(low || value) - top);
                context.beginPath();
                context.arc(across, y.pixelOf(value), index === selected ? 5 : 3, 0, 2 * Math.PI);
                context.fill();
              }
            }}
          />
        </figure>
        <TimingTable
          heading={param}
          plotted={metric.title}
          {...{ rows, selected }}
          onSelect={select}
        />
      </div>
    </div>
  );
}
