import { existsSync } from 'node:fs';
import { plural } from '../../../shared/format';
import { problem, asWarning, isError, type Problem } from '../../../shared/problem';
import type { JobRequest, TaskContext } from '../../../shared/task';
import { correctionNote } from '../../../shared/trace/clock';
import type { DeviceShare, TuneDevices } from '../../../shared/tune/devices';
import type { Ending, TuneProgress, TuneReport, TuneRequest } from '../../../shared/tune/model';
import { Task, type Engine } from '../../pipeline';
import { fileErrorReason } from '../../source/documents';
import { deviceGroups, type DeviceGroup } from './device-groups';
import type { Journal } from './journal';
import { knobProblems } from './knobs/problems';
import { planSearch, type Plan } from './plan';
import { Ranking } from './ranking';
import { entriesFor, headerFor, journalFor } from './saved';
import { Search, type SearchRecords } from './search';
import { searchSideBySide } from './side-by-side';
import { keepWinner } from './winners';

interface OpenSearch {
  readonly plan: Plan;
  readonly journal: Journal;
  /** The journal has entries that hold for this search. */
  readonly resuming: boolean;
  readonly ranking: Ranking;
  readonly lastNumber: number;
}

const NO_TRIALS = { results: [], resumed: 0, finalists: [] };

/** With no `work` it only looks, which the window does by itself. */
async function withSearch(
  task: Task<TuneRequest>,
  group: DeviceGroup,
  work?: (opened: OpenSearch, warnings: readonly Problem[]) => Promise<void>,
): Promise<TuneReport> {
  const { engine, request } = task;
  let opened: OpenSearch | undefined;
  const { build: _, ...report } = await task.report(async () => {
    const plan = await planSearch(task, group, !work);
    const journal = journalFor(engine, plan);
    const saved = request.fresh ? undefined : entriesFor(plan, journal);
    const ranking = new Ranking(plan.targets, saved?.entries ?? [], plan.current);
    opened = { plan, journal, ranking, resuming: !!saved, lastNumber: saved?.lastNumber ?? 0 };
    const tuned = plan.targets.kind === 'params' ? plan.space.axes.map(({ name }) => name) : [];
    const knobs = knobProblems(plan.loaded, tuned);
    // What was saved under an overridden knob would rank equal programs.
    if (knobs.some(isError)) opened = { ...opened, ranking: new Ranking(plan.targets, []) };
    task.problems.push(...knobs);
    if (!knobs.some(isError)) await work?.(opened, knobs);
  });
  if (!opened) return { ...report, ...NO_TRIALS };
  const { plan, journal, ranking } = opened;
  const { results, resumed, finalists, best, baselineNs, baselineIntervalNs, turns } = ranking;
  const savedIn = results.length && existsSync(journal.path) ? journal.path : undefined;
  const { summary: space, targets, current } = plan;
  const own = { current, baselineNs, baselineIntervalNs, turns };
  return { ...report, ...own, space, targets, results, resumed, finalists, best, savedIn };
}

/** A full disk costs the saving, not the search. */
function saver(
  { plan, journal, resuming }: OpenSearch,
  task: Task<TuneRequest>,
): SearchRecords['save'] {
  let state: 'closed' | 'open' | 'failed' = 'closed';
  return (entry) => {
    if (state === 'failed') return;
    try {
      if (state === 'closed' && resuming) journal.resume();
      else if (state === 'closed') journal.begin(headerFor(plan));
      state = 'open';
      journal.append(entry);
    } catch (error) {
      state = 'failed';
      const message = `The results can't be saved in ${journal.path}: ${fileErrorReason(error)}. This search won't resume.`;
      task.problems.push(problem('input', message, { severity: 'warning' }));
    }
  };
}

function closingProblems({ best, results }: Ranking, baseline?: Problem): Problem[] {
  const worded = (found: Problem, lead: string) => ({
    ...found,
    message: `${lead} ${found.message}`,
  });
  if (best) return baseline ? [asWarning(worded(baseline, 'The job fails as it stands.'))] : [];
  const first = results[0]?.problem;
  const trials = plural(results.length, 'trial');
  if (first) return [worded(first, `No candidate is correct, of ${trials}. The first:`)];
  const message = 'No combination was found that meets the conditions.';
  return [problem('input', message, { path: ['tune', 'where'] })];
}

type GroupSearch = (
  task: Task<TuneRequest>,
  group: DeviceGroup,
  onProgress: (progress: TuneProgress) => void,
) => Promise<TuneReport>;

/** Unlike devices each get a search of their own. */
async function forEachGroup(
  engine: Engine,
  request: TuneRequest,
  { signal, onProgress }: TaskContext<TuneProgress>,
  search: GroupSearch,
): Promise<TuneReport> {
  const task = new Task(engine, request, signal);
  const groups: DeviceGroup[] = [];
  const { build: _, ...report } = await task.report(async () =>
    groups.push(...(await deviceGroups(task))),
  );
  if (!groups.length) return { ...report, ...NO_TRIALS };
  return searchSideBySide(groups, (group, tell) => search(task.subtask(), group, tell), onProgress);
}

/** The space that `tuneJob` would search, and the saved results that are still good. Runs nothing. */
export const planTuning = (
  engine: Engine,
  request: JobRequest & TuneDevices,
  { signal }: TaskContext = {},
) => forEachGroup(engine, request, { signal }, (task, group) => withSearch(task, group));

const searchGroup: GroupSearch = async (task, group, onProgress) => {
  let devices: DeviceShare[] | undefined;
  let ended: Ending | undefined;
  let searched: Plan | undefined;
  const report = await withSearch(task, group, async (opened, warnings) => {
    const { plan, ranking, lastNumber } = opened;
    if (warnings.length)
      onProgress({ phase: 'preparing', trials: [], done: 0, problems: warnings.map(task.locate) });
    const records = { ranking, lastNumber, save: saver(opened, task) };
    const search = new Search(task, plan, records, onProgress);
    await search.run().finally(() => (devices = search.shares));
    ended = search.ended;
    const corrected = search.timeSource && correctionNote(search.timeSource);
    if (corrected) task.problems.push(problem('device', corrected, { severity: 'warning' }));
    task.problems.push(...closingProblems(ranking, search.baselineProblem));
    searched = plan;
  });
  const unkept = searched ? keepWinner(task.engine, searched, report) : [];
  const problems = [...report.problems, ...unkept];
  return { ...report, problems, devices, ended: report.stopped ? 'stopped' : ended };
};

/** Searches for the fastest correct configuration of a job. */
export function tuneJob(
  engine: Engine,
  request: TuneRequest,
  context: TaskContext<TuneProgress> = {},
): Promise<TuneReport> {
  context.onProgress?.({ phase: 'preparing', trials: [], done: 0 });
  return forEachGroup(engine, request, context, searchGroup);
}
