import { formatDuration } from '../../shared/format';
import { TASKS } from '../../shared/ipc/tasks';
import type { Trial, TuneProgress, TuneReport } from '../../shared/tune/model';
import { useDocuments } from '../documents/store';
import { editedSince } from '../job/edited';
import { useJob } from '../job/store';
import { createTask } from '../tasks/create';
import { findKnobs } from './knobs';
import { showReport, stateFor, useTune, useTuneSettings } from './store';

/** Trials can come faster than they are worth drawing. */
const REDRAW_MS = 150;

const PREPARING: TuneProgress = { phase: 'preparing', trials: [], done: 0 };

let trials: Trial[] = [];
/** The device that they are of, where unlike devices have a search each. */
let deviceKey: string | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;
/** What was on show. It comes back if the search is stopped before it has a space. */
let earlier: TuneReport | undefined;

function draw(): void {
  timer = undefined;
  const { progress = PREPARING } = useSearch.getState().underWay!;
  const { space, best, finalists = [] } = progress;
  const soFar = { ...TASKS['tune.run'].empty, space, best, finalists, results: [...trials] };
  useTune.setState({ progress, report: { ...soFar, status: 'ok', problems: [] } });
}

/** It goes on from the saved results, unless it is asked for a `fresh` one. */
export const [useSearch, startTuning] = createTask('tune.run', {
  complete: () => useTuneSettings.getState(),
  layout: 'measure',
  panel: 'tuning',
  onStart({ jobPath }) {
    const shown = useTune.getState();
    earlier = shown.jobPath === jobPath ? shown.report : undefined;
    trials = [];
    showReport(jobPath, undefined);
    if (shown.view === 'space') useTune.setState({ view: 'trials' });
    draw();
  },
  onProgress(progress) {
    if (progress.device?.key !== deviceKey) {
      [trials, deviceKey] = [[], progress.device?.key];
      useTune.setState({ selected: undefined, hovered: undefined });
    }
    for (const trial of progress.trials) trials.push(trial);
    timer ??= setTimeout(draw, REDRAW_MS);
  },
  onReport(report, { texts }) {
    clearTimeout(timer);
    const shown = report.stopped && !report.space ? earlier : report;
    if (shown?.others) useTune.setState({ selected: undefined, hovered: undefined });
    useTune.setState({ progress: undefined, ...stateFor(shown) });
    if (editedSince(texts, useDocuments.getState())) void refreshPlan();
  },
  outcome: ({ best, others }) =>
    others ? `${others.length + 1} winners` : best && `Best ${formatDuration(best.medianNs)}`,
});

export const [usePlan, plan] = createTask('tune.plan', {
  complete: () => ({ allHosts: useTuneSettings.getState().allHosts }),
  onReport(whole, { jobPath }) {
    const { report = whole, searches } = stateFor(whole);
    const { report: shown, progress } = useTune.getState();
    // Results stay while the source does not build, as they are probably about to hold again.
    if (progress) return;
    const outdated = report.status === 'failed' && !!shown?.results.length;
    useTune.setState({ outdated });
    if (outdated) return;
    const same =
      report.savedIn === shown?.savedIn && report.results.length === shown?.results.length;
    // The trials are the same, so the selection stays, and what only the search itself knew.
    if (same) {
      const ended = report.space?.valid === shown.space?.valid ? shown.ended : undefined;
      useTune.setState({ searches, report: { ...report, devices: shown.devices, ended } });
    } else showReport(jobPath, whole);
  },
});

/** Shows the active job's space, and the saved results that still hold for it. */
export async function refreshPlan(): Promise<void> {
  const { jobPath } = useJob.getState();
  if (jobPath !== useTune.getState().jobPath) showReport(jobPath, undefined);
  await Promise.all([plan(), findKnobs()]);
}
