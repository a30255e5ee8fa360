import { CircleAlert, Timer } from 'lucide-react';
import type { BenchReport } from '../../shared/bench/model';
import { caveatsOf } from '../../shared/bench/text';
import { formatPercent, formatDuration, plural } from '../../shared/format';
import { baseName } from '../../shared/paths';
import { isError } from '../../shared/problem';
import { useChangedSince } from '../job/edited';
import { useJob } from '../job/store';
import { Banner } from '../ui/Banner';
import { EmptyState } from '../ui/EmptyState';
import { Spinner } from '../ui/Spinner';
import { shortcutOf } from '../workbench/commands';
import { BenchToolbar } from './BenchToolbar';
import { MeasurementView } from './MeasurementView';
import { useBench } from './store';
import { SweepView } from './SweepView';
import './bench.css';

function Progress() {
  const { request, progress } = useBench((bench) => bench.underWay)!;
  const { phase, sampled, sweep } = progress ?? {};
  const points = request.sweep?.values.length;
  const figures = sampled && [
    plural(sampled.samples, 'sample'),
    `median ${formatDuration(sampled.medianNs)}`,
    `noise ${formatPercent(sampled.noise)}`,
  ];
  const waiting = { running: 'Warming up', checking: 'Checking results' }[phase as string];
  return (
    <>
      {sweep?.points.length ? (
        <SweepView sweep={sweep} />
      ) : (
        <EmptyState icon={Timer} title="Measuring" />
      )}
      <div className="bench-footer" role="progressbar" aria-label="Measuring">
        <Spinner />
        {points && `Value ${(sweep?.points.length ?? 0) + 1} of ${points}: `}
        {figures?.join(' · ') ?? waiting ?? 'Preparing'}
      </div>
    </>
  );
}

function Outcome({ report }: { report: BenchReport }) {
  const { sweep, measurement, device, problems, stopped } = report;
  const measuredJob = useBench((bench) => bench.jobPath);
  const jobPath = useJob((job) => job.jobPath);
  const changed = useChangedSince(useBench((bench) => bench.texts));
  const sample = measurement ?? sweep?.points.find((point) => point.measurement)?.measurement;
  if (!sample) {
    return (
      <EmptyState icon={CircleAlert} title="Nothing was measured">
        {problems.find(isError)?.message}
      </EmptyState>
    );
  }
  const caveats = [
    ...(measuredJob === jobPath ? [] : [`These times are of ${baseName(measuredJob!)}.`]),
    ...(measuredJob === jobPath && changed
      ? [`${changed} has changed since this measurement.`]
      : []),
    ...(stopped ? ['The sweep was stopped before its end.'] : []),
    ...caveatsOf(sample, device?.simulator),
  ];
  return (
    <>
      {caveats.length > 0 && <Banner>{caveats.join(' ')}</Banner>}
      {sweep ? <SweepView sweep={sweep} /> : <MeasurementView measurement={sample} />}
    </>
  );
}

export function BenchPanel() {
  const report = useBench((bench) => bench.report);
  const measuring = useBench((bench) => !!bench.underWay);
  return (
    <>
      <BenchToolbar />
      {measuring && <Progress />}
      {!measuring && report && <Outcome report={report} />}
      {!measuring && !report && (
        <EmptyState icon={Timer} title="Not measured yet">
          Press Bench (<kbd>{shortcutOf('bench.start')}</kbd>) to run the job until its time is
          known.
        </EmptyState>
      )}
    </>
  );
}
