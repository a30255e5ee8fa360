import { create } from 'zustand';
import type { RunProgress, RunReport } from '../../shared/task';

/** How a task ended, for the status bar. */
export interface Outcome {
  readonly text: string;
  readonly tone: 'done' | 'failed' | 'stopped';
}

interface RunState {
  readonly running: boolean;
  readonly phase?: RunProgress['phase'];
  /** What a task other than Run is doing, said in place of the phase. */
  readonly activity?: string;
  /** Of the last task, with the job that was in front when it began. */
  readonly outcome?: Outcome & { readonly jobPath?: string };
  /** Of the last run that ended. It stays while the next one goes. */
  readonly report?: RunReport;
  /** The job of `report`. */
  readonly jobPath?: string;
}

export const useRun = create<RunState>(() => ({ running: false }));

export const progressListeners = new Set<(progress: RunProgress) => void>();

/** Follows runs as they go, without a render for each piece. */
export function onRunProgress(listener: (progress: RunProgress) => void): () => void {
  progressListeners.add(listener);
  return () => progressListeners.delete(listener);
}

let painted: RunReport | undefined;

/** Call when the DOM holds the last run's first values. Marks the end of the frame that shows them. */
export function markRunPainted(): void {
  const { report } = useRun.getState();
  if (!report || report === painted) return;
  painted = report;
  requestAnimationFrame(() =>
    setTimeout(() => performance.mark('run-painted', { detail: { driverMs: report.driverMs } })),
  );
}
