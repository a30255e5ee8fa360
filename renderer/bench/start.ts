import type { BenchProgress, BenchReport, BenchRequest } from '../../shared/bench/model';
import { parseSweepValues } from '../../shared/bench/sweep';
import { formatDuration } from '../../shared/format';
import { problemsOf } from '../../shared/problem';
import { call } from '../ipc';
import { activeJob } from '../job/active';
import { outcomeOf } from '../run/outcome';
import { reportProblems, startTask } from '../run/start';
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
  startTask(async (request, signal, jobPath) => {
    const sweep = chosenSweep();
    function onProgress(progress: BenchProgress) {
      useBench.setState({ progress: { ...progress, points: sweep?.values.length } });
    }
    onProgress({ phase: 'starting' });
    useRun.setState({ activity: 'Measuring' });
    showPanel('bench');

    const whole = { ...request, ...useBenchSettings.getState(), sweep };
    const report = await call('bench.run', whole, { signal, onProgress }).catch(
      (error): BenchReport => ({ status: 'failed', problems: problemsOf(error), printf: '' }),
    );
    reportProblems(jobPath, report);
    const empty = report.stopped && !report.sweep?.points.length;
    useBench.setState({ progress: undefined, ...(!empty && { report, jobPath }) });
    const total = report.measurement?.total;
    return outcomeOf('Bench', report, total && `Median ${formatDuration(total.medianNs)}`);
  });

export async function saveBaseline(): Promise<void> {
  const { report: { measurement, device } = {}, jobPath: file } = useBench.getState();
  if (measurement && device && file)
    await call('bench.saveBaseline', { file, measurement, device });
}

/** A baseline of wrong results would bless the mistake. */
export const canSaveBaseline = ({ report } = useBench.getState()): boolean =>
  report?.status === 'ok' && !!report.measurement;
