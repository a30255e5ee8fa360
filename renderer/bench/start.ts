import type { BenchProgress, BenchReport, BenchRequest } from '../../shared/bench/model';
import { parseSweepValues } from '../../shared/bench/sweep';
import { problemsOf } from '../../shared/problem';
import { call } from '../ipc';
import { activeJob } from '../job/active';
import { recordBuild } from '../job/reflect';
import { useJob } from '../job/store';
import { setProblems } from '../problems/store';
import { startTask } from '../run/start';
import { useRun } from '../run/store';
import { showPanel } from '../workbench/layout';
import { paramsOf } from './params';
import { useBench, useBenchSettings } from './store';

function chosenSweep(): BenchRequest['sweep'] {
  const { path = '', text } = activeJob() ?? {};
  const choice = useBench.getState().sweeps[path];
  if (!choice || !Object.hasOwn(paramsOf(text, path), choice.param)) return undefined;
  return { param: choice.param, values: parseSweepValues(choice.values) };
}

export const startBench = (): Promise<void> =>
  startTask(async (request, signal) => {
    const { jobPath } = useJob.getState();
    const sweep = chosenSweep();
    function onProgress(progress: BenchProgress) {
      if (progress.phase !== useRun.getState().phase) useRun.setState({ phase: progress.phase });
      useBench.setState({ progress: { ...progress, points: sweep?.values.length } });
    }
    onProgress({ phase: 'starting' });
    showPanel('bench');

    const whole = { ...request, ...useBenchSettings.getState(), sweep };
    const report = await call('bench.run', whole, { signal, onProgress }).catch(
      (error): BenchReport => ({ status: 'failed', problems: problemsOf(error), printf: '' }),
    );
    recordBuild(report);
    setProblems('run', report.problems);
    const empty = report.stopped && !report.sweep?.points.length;
    useBench.setState({ progress: undefined, ...(!empty && { report, jobPath }) });
    if (report.status === 'failed' && !report.stopped) showPanel('problems');
  });

export async function saveBaseline(): Promise<void> {
  const { report: { measurement, device } = {}, jobPath: file } = useBench.getState();
  if (measurement && device && file)
    await call('bench.saveBaseline', { file, measurement, device });
}

/** A baseline of wrong results would bless the mistake. */
export const canSaveBaseline = ({ report } = useBench.getState()): boolean =>
  report?.status === 'ok' && !!report.measurement;
