import { create } from 'zustand';
import type { ListedDevice } from '../../shared/device/model';
import type { PeaksReport, PeaksRequest } from '../../shared/peaks/model';
import type { Workload } from '../../shared/peaks/roofline';
import { benchWorkloads, runWorkloads } from '../../shared/peaks/workloads';
import type { InspectReport, JobRequest } from '../../shared/task';
import { useBench } from '../bench/store';
import { useRun } from '../run/store';
import { createTask } from '../tasks/create';

export const PEAKS_PAGE = 'peaks';

/** The kernels that the roofline places. */
export interface TimedKernels {
  readonly from: 'run' | 'bench';
  readonly jobPath?: string;
  readonly texts?: JobRequest['texts'];
  /** Its id in that job's history. */
  readonly entry?: number;
  readonly device: ListedDevice;
  readonly workloads: readonly Workload[];
}

interface PeaksState {
  /** By device key. */
  readonly reports: Readonly<Record<string, PeaksReport>>;
  readonly timed?: TimedKernels;
}

export const usePeaks = create<PeaksState>(() => ({ reports: {} }));

/** A report without peaks, or with disturbed ones, leaves the earlier ones in view. */
function onReport(report: PeaksReport, { request }: { request: PeaksRequest }): void {
  const key = request.deviceKey!;
  const peaks = report.kept ?? report.peaks;
  usePeaks.setState(({ reports }) => ({
    reports: { ...reports, [key]: { ...report, peaks: peaks ?? reports[key]?.peaks } },
  }));
}

/** Asked for each time that the page shows a device, since `clwb` may have measured it meanwhile. */
export const [, loadPeaks] = createTask('peaks.remembered', { onReport });

export const [useMeasuring, measurePeaks] = createTask('peaks.measure', {
  quiet: () => true,
  onReport,
});

function adopt(
  from: TimedKernels['from'],
  { device, entry }: InspectReport,
  workloads: Workload[],
): void {
  const { jobPath, texts } = (from === 'run' ? useRun : useBench).getState();
  if (device && workloads.length)
    usePeaks.setState({ timed: { from, jobPath, texts, entry, device, workloads } });
}

export function followKernels(): void {
  useBench.subscribe(({ report }, before) => {
    if (report && report !== before.report) adopt('bench', report, benchWorkloads(report));
  });
  useRun.subscribe(({ report }, before) => {
    if (report && report !== before.report) adopt('run', report, runWorkloads(report));
  });
}
