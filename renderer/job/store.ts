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
  readonly buildCount: number;
  /** How often a data file of the job in front has changed on disk. */
  readonly dataChanges?: number;
}

export const useJob = create<JobState>(() => ({ kernels: [], building: false, buildCount: 0 }));
