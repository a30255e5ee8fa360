import { create } from 'zustand';
import type { CheckProgress, CheckReport } from '../../shared/check/model';
import type { JobRequest } from '../../shared/task';

export interface CheckUnderWay extends CheckProgress {
  readonly quick: boolean;
  /** By `performance.now()`. */
  readonly began: number;
}

interface Checked {
  readonly report: CheckReport;
  /** The job's files, as the check was given them. */
  readonly texts: JobRequest['texts'];
}

interface CheckState {
  readonly underWay?: CheckUnderWay;
  /** Each job's last check. One can take minutes, so a look at another job must not lose it. */
  readonly byJob: Readonly<Record<string, Checked | undefined>>;
}

export const useCheck = create<CheckState>(() => ({ byJob: {} }));

export const setChecked = (jobPath: string, checked: Checked | undefined): void =>
  useCheck.setState(({ byJob }) => ({ byJob: { ...byJob, [jobPath]: checked } }));
