import { create } from 'zustand';
import type { JobRequest } from '../../shared/task';
import { jobSelected } from '../job/active';
import { useJob } from '../job/store';

/** How a task ended, for the status bar. */
export interface Outcome {
  readonly text: string;
  readonly tone: 'done' | 'failed' | 'stopped';
  /** The job's files as the task was given them. */
  readonly texts?: JobRequest['texts'];
}

interface TurnState {
  /** A task is under way, and the others must wait. */
  readonly running: boolean;
  /** It has gone on for long enough to say what it is doing, and to dim the buttons. */
  readonly lasting: boolean;
  readonly activity?: string;
  /** Of the last task, with the job that was in front when it began. */
  readonly outcome?: Outcome & { readonly jobPath?: string };
}

export const useTurn = create<TurnState>(() => ({ running: false, lasting: false }));

export const STOPPED: Outcome = { text: 'Stopped', tone: 'stopped' };

type Work = (signal: AbortSignal, jobPath: string | undefined) => Promise<Outcome | undefined>;

/** A quicker task is over before its phases could be read, and drawing them would delay it. */
const QUICK_TASK_MS = 100;

let controller: AbortController | undefined;
let turn = Promise.resolve();

async function hold(work: Work, signal: AbortSignal): Promise<void> {
  useTurn.setState({ running: true, activity: 'Waiting for the build' });
  const timer = setTimeout(() => useTurn.setState({ lasting: true }), QUICK_TASK_MS);
  await jobSelected();
  const { jobPath } = useJob.getState();
  let ended: Outcome | undefined;
  try {
    if (!signal.aborted) ended = await work(signal, jobPath);
  } finally {
    if (signal.aborted) ended = STOPPED;
    clearTimeout(timer);
    useTurn.setState({ running: false, lasting: false, outcome: ended && { ...ended, jobPath } });
  }
}

/** Does `work` under the Stop button, unless another task has the turn. */
export async function takeTurn(work: Work): Promise<void> {
  if (useTurn.getState().running) return;
  controller = new AbortController();
  await (turn = hold(work, controller.signal));
}

/** Resolves once the next task can start. */
export function stopTask(): Promise<void> {
  if (useTurn.getState().running) controller?.abort();
  return turn.catch(() => {});
}
