import { isJobFile } from '../../shared/job/schema';
import { fail } from '../../shared/problem';
import type { JobRequest } from '../../shared/task';
import { useDevices } from '../devices/store';
import { allDocuments } from '../documents/store';
import { useRunSettings } from './settings';
import { isOtherText } from '../workbench/file-names';
import { activeJob, isBlank, sourcesOf } from '../job/active';

/** The active job as the window shows it, saved or not. */
export function jobRequest(): JobRequest {
  const job = activeJob() ?? fail('input', 'Open a kernel or a job first.');
  // Any open source may be included by another.
  const sources = allDocuments().filter(
    ({ path }) => !isJobFile(path) && (!isOtherText(path) || sourcesOf(job).includes(path)),
  );
  const documents = isBlank(job) ? sources : [job, ...sources];
  return {
    file: isBlank(job) ? sourcesOf(job)[0]! : job.path,
    texts: Object.fromEntries(documents.map(({ path, text }) => [path, text])),
    deviceKey: useDevices.getState().pickedKey,
    timeout: useRunSettings.getState().timeout,
  };
}
