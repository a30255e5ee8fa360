import { existsSync } from 'node:fs';
import { plural } from '../../../shared/format';
import { problem, type Problem } from '../../../shared/problem';
import type { JobRequest, TaskContext } from '../../../shared/task';
import type { TuneProgress, TuneReport, TuneRequest } from '../../../shared/tune/model';
import type { Engine } from '../../pipeline/engine';
import { Attempt } from '../../pipeline/task';
import { fileErrorReason } from '../../source/documents';
import type { Journal } from './journal';
import { planSearch, type Plan } from './plan';
import { Standings } from './ranking';
import { entriesFor, headerFor, journalFor } from './saved';
import { Search, type Records } from './search';

interface Opened {
  readonly plan: Plan;
  readonly journal: Journal;
  /** The journal has entries that hold for this search. */
  readonly resuming: boolean;
  readonly standings: Standings;
}

async function withSearch(
  engine: Engine,
  request: TuneRequest,
  signal: AbortSignal | undefined,
  work: (opened: Opened, attempt: Attempt) => Promise<void>,
): Promise<TuneReport> {
  const attempt = new Attempt();
  let opened: Opened | undefined;
  const { build: _, ...report } = await attempt.report(async () => {
    const plan = await planSearch(engine, request, attempt, signal);
    const journal = journalFor(engine, plan);
    const entries = request.fresh ? undefined : entriesFor(plan, journal);
    opened = {
      plan,
      journal,
      resuming: !!entries,
      standings: new Standings(plan.targets, entries ?? []),
    };
    await work(opened, attempt);
  });
  if (!opened) return { ...report, results: [], resumed: 0, finalists: [] };
  const { plan, journal, standings } = opened;
  const { results, resumed, finalists, best, baselineNs } = standings;
  const savedIn = results.length && existsSync(journal.path) ? journal.path : undefined;
  return {
    ...report,
    space: plan.summary,
    targets: plan.targets,
    results,
    resumed,
    finalists,
    best,
    baselineNs,
    savedIn,
  };
}

/** A full disk costs the saving, not the search. */
function saver({ plan, journal, resuming }: Opened, attempt: Attempt): Records['save'] {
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
      attempt.problems.push(problem('input', message, { severity: 'warning' }));
    }
  };
}

function closingProblems({ best, results }: Standings, baseline?: Problem): Problem[] {
  const worded = (found: Problem, lead: string) => ({
    ...found,
    message: `${lead} ${found.message}`,
  });
  if (best)
    return baseline
      ? [{ ...worded(baseline, 'The job fails as it stands.'), severity: 'warning' }]
      : [];
  const first = results[0]?.problem;
  if (!first)
    return [
      problem('input', 'No combination was found that meets the conditions.', {
        path: ['tune', 'where'],
      }),
    ];
  return [
    worded(first, `No candidate is correct, of ${plural(results.length, 'trial')}. The first:`),
  ];
}

/** The space that `tuneJob` would search, and the saved results that are still good. Runs nothing. */
export const planTuning = (engine: Engine, request: JobRequest, { signal }: TaskContext = {}) =>
  withSearch(engine, request, signal, async () => {});

/** Searches for the fastest correct configuration of a job. */
export function tuneJob(
  engine: Engine,
  request: TuneRequest,
  context: TaskContext<TuneProgress> = {},
): Promise<TuneReport> {
  context.onProgress?.({ phase: 'preparing', trials: [], done: 0 });
  return withSearch(engine, request, context.signal, async (opened, attempt) => {
    const { plan, standings } = opened;
    const records = { standings, save: saver(opened, attempt), locate: attempt.locate };
    const search = new Search(engine, plan, request, records, context);
    await search.run();
    attempt.problems.push(...closingProblems(standings, search.baselineProblem));
  });
}
