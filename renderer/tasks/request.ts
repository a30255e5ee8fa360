import { fail } from '../../shared/problem';
import type { JobRequest } from '../../shared/task';
import { useDevices } from '../devices/store';
import { useRunSettings } from './settings';
import { activeJob, filesOfJob } from '../job/active';

/** The active job as the window shows it, saved or not. */
export function jobRequest(): JobRequest {
  return {
    ...filesOfJob(activeJob() ?? fail('input', 'Open a kernel or a job first.')),
    deviceKey: useDevices.getState().pickedKey,
    timeout: useRunSettings.getState().timeout,
  };
}
