import { create } from 'zustand';
import type { ListedDevice } from '../../shared/device/model';
import type { PeaksProgress, PeaksReport } from '../../shared/peaks/model';
import type { Workload } from '../../shared/peaks/roofline';
import { benchWorkloads, runWorkloads } from '../../shared/peaks/workloads';
import { problemsOf } from '../../shared/problem';
import { useBench } from '../bench/store';
import { openPage } from '../documents/pages';
import { call } from '../ipc';
import { underStop } from '../run/start';
import { useRun } from '../run/store';

export const PEAKS_PAGE = 'peaks';

/** The kernels that the roofline places. */
export interface Subject {
  readonly from: 'run' | 'bench';
  readonly device: ListedDevice;
  readonly workloads: readonly Workload[];
}

interface PeaksState {
  /** By device key. */
  readonly reports: Readonly<Record<string, PeaksReport>>;
  /** Present while measuring. */
  readonly progress?: PeaksProgress & { readonly deviceKey: string };
  readonly subject?: Subject;
}

export const usePeaks = create<PeaksState>(() => ({ reports: {} }));

const refusal = (error: unknown): PeaksReport => ({
  status: 'failed',
  problems: problemsOf(error),
});

/** A report without peaks leaves the earlier ones in view. */
function keep(deviceKey: string, report: PeaksReport): void {
  usePeaks.setState(({ reports }) => {
    const peaks = report.peaks ?? reports[deviceKey]?.peaks;
    return { reports: { ...reports, [deviceKey]: { ...report, peaks } } };
  });
}

/** Asked for each time that the page shows a device, since `clwb` may have measured it meanwhile. */
export async function loadPeaks(deviceKey: string): Promise<void> {
  keep(deviceKey, await call('peaks.remembered', { deviceKey }).catch(refusal));
}

export function measurePeaks(deviceKey: string): Promise<void> {
  openPage(PEAKS_PAGE);
  return underStop(async (signal) => {
    const onProgress = (progress: PeaksProgress) =>
      usePeaks.setState({ progress: { ...progress, deviceKey } });
    useRun.setState({ phase: 'running', activity: 'Measuring peaks' });
    onProgress({ figures: {} });
    const context = { signal, onProgress };
    keep(deviceKey, await call('peaks.measure', { deviceKey }, context).catch(refusal));
    usePeaks.setState({ progress: undefined });
  });
}

function adopt(from: Subject['from'], device: ListedDevice | undefined, workloads: Workload[]) {
  if (device && workloads.length) usePeaks.setState({ subject: { from, device, workloads } });
}

export function followKernels(): void {
  useBench.subscribe(({ report }, before) => {
    if (report && report !== before.report) adopt('bench', report.device, benchWorkloads(report));
  });
  useRun.subscribe(({ report }, before) => {
    if (report && report !== before.report) adopt('run', report.device, runWorkloads(report));
  });
}
