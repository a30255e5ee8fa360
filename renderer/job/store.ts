import { create } from 'zustand';
import type { ListedDevice } from '../../shared/device/model';
import type { KernelInfo } from '../../shared/kernel';
import type { BuildSummary } from '../../shared/task';

export interface JobState {
  /** The job's document. For a source with no job file it is in memory, and empty at first. */
  readonly jobPath?: string;
  /** The job's source that was last in front. */
  readonly sourcePath?: string;
  /** From the last build that succeeded. */
  readonly kernels: readonly KernelInfo[];
  /** The last build that called the driver, whether or not it succeeded. */
  readonly build?: BuildSummary;
  readonly building: boolean;
  /** The device of the last build for diagnostics, and how many of those have ended. */
  readonly device?: ListedDevice;
  readonly inspections?: number;
}

export const useJob = create<JobState>(() => ({ kernels: [], building: false }));

export interface Reflection {
  readonly jobPath: string;
  readonly sourcePath: string | undefined;
  /** The text of that source as it was built, which the editor may since have left behind. */
  readonly sourceText: string;
  readonly kernels: readonly KernelInfo[];
  /** What this job's kernels were before. Absent the first time. */
  readonly previous: readonly KernelInfo[] | undefined;
  readonly device: ListedDevice | undefined;
}

export const reflectionListeners = new Set<(reflection: Reflection) => void>();

/**
 * Calls `listener` when a build finds other kernels than the last, or the job is still empty.
 * An edit that it makes to the job at once is in time for a run that waits on that build.
 */
export function onReflected(listener: (reflection: Reflection) => void): () => void {
  reflectionListeners.add(listener);
  return () => reflectionListeners.delete(listener);
}
