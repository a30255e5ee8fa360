import { useState } from 'react';
import type { Sweep } from '../../shared/bench/model';
import { timingsOf } from '../../shared/bench/text';
import { isError } from '../../shared/problem';
import { Chart } from '../ui/chart/Chart';
import { Select } from '../ui/Field';
import { KernelChoice, useKernel } from './KernelChoice';
import { metricAxis, metricsFor, paramAxis } from './plot';
import { TimingTable } from './TimingTable';

export function SweepView({ sweep: { param, points } }: { sweep: Sweep }) {
  const [selected, select] = useState<number>();
  const [wanted, setWanted] = useState<string>();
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

  const { axis, placeOf } = paramAxis(rows.filter((row) => row.timing).map((row) => row.value));
  const marks = rows
    .flatMap((row, index) => {
      const reading = row.timing && metric.read(row.timing);
      return reading ? { index, at: placeOf(row.value), wrong: !!row.note, ...reading } : [];
    })
    .sort((a, b) => a.at - b.at);

  return (
    <div className="bench-sweep">
      <figure className="bench-chart">
        <figcaption>
          <Select
            aria-label="Plotted"
            value={metric.title}
            options={metrics.map(({ title }) => title)}
            onChoose={setWanted}
          />
          of <KernelChoice names={names} /> by <code>{param}</code>
        </figcaption>
        <Chart
          label={`${metric.title} by ${param}`}
          x={axis}
          y={metricAxis(marks, metric)}
          onPick={(at, { x }) => {
            const away = (mark: { at: number }) => Math.abs(x.pixelOf(mark.at) - x.pixelOf(at.x));
            select(marks.reduce((a, b) => (away(b) < away(a) ? b : a)).index);
          }}
          draw={(context, { x, y }, { series, error }) => {
            for (const { at, value, wrong } of marks)
              if (!wrong) context.lineTo(x.pixelOf(at), y.pixelOf(value));
            context.strokeStyle = series[0]!;
            context.lineWidth = 1.5;
            context.stroke();
            for (const { index, at, value, low, high, wrong } of marks) {
              context.fillStyle = wrong ? error : series[0]!;
              const [across, top] = [x.pixelOf(at), y.pixelOf(high)];
              context.fillRect(across - 0.5, top, 1, y.pixelOf(low) - top);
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
  );
}
