import { create } from 'zustand';
import type { CompareReport, DeviceOutcome } from '../../shared/compare/model';
import type { ListedDevice } from '../../shared/device/model';
import type { Tolerance } from '../../shared/results/comparison';
import type { JobRequest } from '../../shared/task';
import { persistStore } from '../workbench/persist';
import { COMPARE } from '../workbench/slices';

export const COMPARE_PAGE = 'compare';

interface CompareState {
  /** The user's choice of devices, with the reference first. */
  readonly keys?: readonly string[];
  readonly tolerance: Partial<Tolerance>;
  /** The job that the rest is about, and the open files as they were. */
  readonly jobPath?: string;
  readonly texts?: JobRequest['texts'];
  readonly outcomes: readonly DeviceOutcome[];
  readonly running?: ListedDevice;
  readonly report?: CompareReport;
}

export const useCompare = create<CompareState>(() => ({ tolerance: {}, outcomes: [] }));
persistStore(useCompare, COMPARE);
