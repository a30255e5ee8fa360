import { create } from 'zustand';
import type { Progress, Request, Response } from '../../shared/ipc/contract';
import { TASKS, type TaskName } from '../../shared/ipc/tasks';
import type { InspectReport, JobRequest } from '../../shared/task';
import { releaseHosts, type DevicesInUse } from '../devices/hosts';
import { useDevices } from '../devices/store';
import { onMoved, withMovedKey } from '../documents/moves';
import { useDocuments } from '../documents/store';
import type { LayoutName } from '../feature';
import { callTask } from '../ipc';
import { activeJob } from '../job/active';
import { noteDataFiles, withDataFilesOf } from '../job/data-files';
import { editedSince, ownTexts } from '../job/edited';
import { setJobProblems, withoutFixes } from '../job/problems';
import { useJob } from '../job/store';
import { enterLayout, showPanel } from '../workbench/layout';
import { cancelBuild, freshBuild, recordBuild } from './build';
import { jobRequest } from './request';
import { STOPPED, takeTurn, useTurn, type Outcome } from './turns';

/** The job that was in front when a task began, and that job's files as the task was given them. */
interface About {
  readonly jobPath?: string;
  readonly texts?: JobRequest['texts'];
}

export interface UnderWay<Name extends TaskName> extends About {
  readonly request: Request<Name>;
  /** By `performance.now()`. */
  readonly began: number;
  /** Absent until the first comes. */
  readonly progress?: Progress<Name>;
}

/** Its `jobPath` and `texts` are those of `report`. */
export interface TaskState<Name extends TaskName> extends About {
  /** Of the last one that ended. It stays while the next one goes. */
  readonly report?: Response<Name>;
  readonly underWay?: UnderWay<Name>;
}

/** What is a task's own, in the order of its use. */
interface TaskOptions<Name extends TaskName> {
  /** Adds to the request, once the job matches its sources. */
  complete?(request: Request<Name>): Partial<Request<Name>>;
  /** These two come to the front when the task begins. */
  readonly layout?: LayoutName;
  readonly panel?: string;
  onStart?(underWay: UnderWay<Name>): void;
  /** For a task whose progress tells only what is new. */
  merge?(progress: Progress<Name>, earlier: Progress<Name> | undefined): Progress<Name>;
  onProgress?(progress: Progress<Name>, underWay: UnderWay<Name>): void;
  /** For the status bar, in place of the row's. */
  activity?(underWay: UnderWay<Name>): string | undefined;
  /** Fetches what the report is shown with, so that one frame draws it all. */
  preload?(report: Response<Name>, underWay: UnderWay<Name>): Promise<unknown> | undefined;
  /** Whether Problems and the status bar pass over this report. */
  quiet?(report: Response<Name>): boolean;
  /** The task shows its problems itself, so they do not replace the last run's. */
  readonly ownProblems?: boolean;
  /** What the store holds from now on, if not always the new report. */
  keep?(report: Response<Name>, earlier: Response<Name> | undefined): Response<Name> | undefined;
  onReport?(report: Response<Name>, underWay: UnderWay<Name>): void;
  /** For the status bar: a text in place of "TITLE done", or an outcome whatever the status. */
  outcome?(report: Response<Name>): string | Outcome | undefined;
}

const MOST_PRELOAD_MS = 50;

/** Waits for `work`, but not for a slow host. */
const briefly = (work: Promise<unknown> | undefined) =>
  Promise.race([work, new Promise((resolve) => setTimeout(resolve, MOST_PRELOAD_MS))]);

/** Lists what a task found, and brings Problems to the front if it failed. */
function listProblems({ jobPath, texts }: About, report: InspectReport): void {
  const edited = editedSince(texts, useDocuments.getState());
  setJobProblems(jobPath, 'run', edited ? withoutFixes(report.problems) : report.problems);
  if (jobPath !== useJob.getState().jobPath) return;
  recordBuild(report);
  if (report.status === 'failed' && !report.stopped) showPanel('problems');
}

/** Waits until the job matches its sources. False after Stop, or a switch to another job. */
async function jobIsReady(jobPath: string | undefined, signal: AbortSignal): Promise<boolean> {
  signal.addEventListener('abort', cancelBuild);
  await freshBuild();
  signal.removeEventListener('abort', cancelBuild);
  return !signal.aborted && jobPath === useJob.getState().jobPath;
}

/**
 * Makes the store of a row of `TASKS`, and the function that starts the task. That takes what the
 * request has beside the active job. It gives the report, or nothing if the task never began or a
 * newer one replaced it.
 */
export function createTask<Name extends TaskName>(name: Name, own: TaskOptions<Name> = {}) {
  type Asked = Partial<Request<Name>>;
  const row = TASKS[name];
  const useTask = create<TaskState<Name>>(() => ({}));

  onMoved((from, to) => {
    const { jobPath, texts } = useTask.getState();
    if (!texts || !(from in texts || from === jobPath)) return;
    useTask.setState({
      jobPath: jobPath === from ? to : jobPath,
      texts: withDataFilesOf(texts, withMovedKey(texts, from, to)),
    });
  });

  function show(underWay: UnderWay<Name>): void {
    useTask.setState({ underWay });
    const activity = own.activity?.(underWay) ?? row.activity ?? 'Starting';
    if (!row.background && activity !== useTurn.getState().activity) useTurn.setState({ activity });
  }

  function presentJob() {
    const { jobPath } = useJob.getState();
    const job = row.jobless ? undefined : jobRequest();
    return { jobPath, job, texts: job && ownTexts(job, jobPath!) };
  }

  async function perform(asked: Asked | undefined, signal: AbortSignal, present = presentJob()) {
    const { jobPath, job, texts } = present;
    const given = { ...job, ...asked } as Request<Name>;
    const request = { ...given, ...own.complete?.(given) };
    const replaced = () => row.background && signal.aborted;
    let underWay: UnderWay<Name> = { jobPath, texts, request, began: performance.now() };
    show(underWay);
    if (own.layout) enterLayout(own.layout);
    if (own.panel) showPanel(own.panel);
    own.onStart?.(underWay);

    function onProgress(progress: Progress<Name>) {
      if (replaced()) return;
      underWay = { ...underWay, progress: own.merge?.(progress, underWay.progress) ?? progress };
      show(underWay);
      own.onProgress?.(progress, underWay);
    }
    const report = await callTask(name, request, { signal, onProgress });
    if (own.preload) await briefly(own.preload(report, underWay));
    if (replaced()) return undefined;

    if (!row.background && !own.ownProblems && !own.quiet?.(report)) listProblems(underWay, report);
    const earlier = useTask.getState().report;
    const kept = own.keep ? own.keep(report, earlier) : report;
    useTask.setState({
      underWay: undefined,
      ...(kept !== earlier && { report: kept, jobPath, texts }),
    });
    own.onReport?.(report, underWay);
    return report;
  }

  function outcomeOf(report: Response<Name>): Outcome | undefined {
    if (own.quiet?.(report)) return undefined;
    const said = own.outcome?.(report) ?? `${row.title} done`;
    if (typeof said !== 'string') return said;
    const ok = report.status === 'ok';
    return ok ? { tone: 'done', text: said } : { tone: 'failed', text: `${row.title} failed` };
  }

  async function startInTurn(asked?: Asked): Promise<Response<Name> | undefined> {
    let report: Response<Name> | undefined;
    let stopped: DevicesInUse | undefined;
    await takeTurn(async (signal, jobPath) => {
      signal.addEventListener('abort', () => {
        const request = useTask.getState().underWay?.request as DevicesInUse | undefined;
        stopped = request ?? { deviceKey: useDevices.getState().pickedKey };
      });
      if (!row.jobless && !(await jobIsReady(jobPath, signal))) return STOPPED;
      const present = presentJob();
      noteDataFiles(present.texts);
      report = await perform(asked, signal, present);
      const outcome = outcomeOf(report!);
      return outcome && { ...outcome, texts: present.texts };
    });
    if (stopped) await releaseHosts(stopped);
    return report;
  }

  let latest: AbortController | undefined;

  async function startInBackground(asked?: Asked): Promise<Response<Name> | undefined> {
    latest?.abort();
    latest = new AbortController();
    // Another job's report must not be taken for this one's meanwhile.
    if (useJob.getState().jobPath !== useTask.getState().jobPath) useTask.setState({}, true);
    if (row.jobless || activeJob()) return perform(asked, latest.signal);
    useTask.setState({}, true);
  }

  return [useTask, row.background ? startInBackground : startInTurn] as const;
}
