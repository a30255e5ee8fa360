import { formatDuration } from '../../shared/format';
import { problemsOf } from '../../shared/problem';
import type { Trial, TuneProgress, TuneReport } from '../../shared/tune/model';
import { call } from '../ipc';
import { activeJob } from '../job/active';
import { jobRequest } from '../tasks/request';
import { useJob } from '../job/store';
import { outcomeOf } from '../run/outcome';
import { reportProblems, startTask } from '../run/start';
import { useRun } from '../run/store';
import { showPanel } from '../workbench/layout';
import { showReport, useTune, useTuneSettings } from './store';

/** Trials can come faster than they are worth drawing. */
const REDRAW_MS = 150;

const NOTHING: TuneReport = { status: 'ok', problems: [], results: [], resumed: 0, finalists: [] };

const refusal = (error: unknown): TuneReport => ({
  ...NOTHING,
  status: 'failed',
  problems: problemsOf(error),
});

let planning: AbortController | undefined;

/** Shows the active job's space, and the saved results that still hold for it. */
export async function refreshPlan(): Promise<void> {
  planning?.abort();
  const { signal } = (planning = new AbortController());
  const { jobPath } = useJob.getState();
  if (jobPath !== useTune.getState().jobPath) showReport(jobPath, undefined);
  if (!activeJob()) return;
  // Left to end by itself: stopping it would cost a worker.
  const report = await call('tune.plan', jobRequest()).catch(refusal);
  const shown = useTune.getState().report;
  // Results stay while the source does not build, as they are probably about to hold again.
  if (signal.aborted || (report.status === 'failed' && shown?.results.length)) return;
  const same = report.savedIn === shown?.savedIn && report.results.length === shown?.results.length;
  // A plan lists the job's own configuration first, so Apply would renumber the trials.
  if (same) useTune.setState({ report: { ...report, results: shown.results } });
  else showReport(jobPath, report);
}

/** `fresh` sets the saved results aside. Otherwise the search goes on from them. */
export const startTuning = ({ fresh = false } = {}): Promise<void> =>
  startTask(async (request, signal, jobPath) => {
    planning?.abort();
    const results: Trial[] = [];
    let latest: TuneProgress = { phase: 'preparing', trials: [], done: 0 };
    let timer: ReturnType<typeof setTimeout> | undefined;

    function draw() {
      timer = undefined;
      const { space, best } = latest;
      useTune.setState({
        progress: latest,
        report: { ...NOTHING, space, best, results: [...results] },
      });
    }
    function onProgress(progress: TuneProgress) {
      latest = progress;
      for (const trial of progress.trials) results.push(trial);
      timer ??= setTimeout(draw, REDRAW_MS);
    }

    const earlier = useTune.getState().jobPath === jobPath ? useTune.getState().report : undefined;
    showReport(jobPath, undefined);
    draw();
    useRun.setState({ activity: 'Tuning' });
    showPanel('tuning');
    const whole = { ...request, ...useTuneSettings.getState(), fresh };
    const report = await call('tune.run', whole, { signal, onProgress }).catch(refusal);
    clearTimeout(timer);
    reportProblems(jobPath, report);
    useTune.setState({
      progress: undefined,
      report: report.stopped && !report.space ? earlier : report,
    });
    return outcomeOf(
      'Tuning',
      report,
      report.best && `Best ${formatDuration(report.best.medianNs)}`,
    );
  });
