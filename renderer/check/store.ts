import { create } from 'zustand';
import type { CheckProgress, CheckReport } from '../../shared/check/model';
import type { JobRequest } from '../../shared/task';

export interface CheckUnderWay extends CheckProgress {
  readonly quick: boolean;
  /** By `performance.now()`. */
  readonly began: number;
}

interface CheckState {
  readonly underWay?: CheckUnderWay;
  readonly report?: CheckReport;
  /** The open files, as the last check was given them. */
  readonly texts?: JobRequest['texts'];
}

export const useCheck = create<CheckState>(() => ({}));
