import type { DataDescription } from '../../shared/data/model';
import { freeName } from '../../shared/job/infer';
import type { Job } from '../../shared/job/schema';
import { formatPath, type JobEdit } from '../../shared/problem';
import { builtinType } from '../../shared/types/builtin';
import type { ClType } from '../../shared/types/model';
import { call } from '../ipc';
import { keysOf, typesOf } from '../job-names/names';
import { useJob } from '../job/store';
import { attempt } from '../workbench/notices';
import { ask } from '../workbench/question';
import { currentJob, editJob, relativeToJob } from './document';
import { fitToFile } from './edits/file-fit';
import { usesOf } from './edits/rename';
import { focusAt } from './focus';

export const unusedName = (job: Job, name: string): string =>
  freeName(name, (taken) => [...keysOf(job, 'buffers'), ...keysOf(job, 'params')].includes(taken));

export const elementType = (name: string): ClType | undefined =>
  builtinType(name) ?? typesOf(useJob.getState().kernels).get(name);

/** Removes an entry, and with the last one its table. */
export const removal = (job: Job, table: string, name: string): JobEdit => ({
  path: keysOf(job, table).join() === name ? [table] : [table, name],
});

export function addBuffer(image: boolean): void {
  const job = currentJob();
  const name = unusedName(job, image ? 'image' : 'buffer');
  const like = Object.values(job.buffers ?? {})
    .reverse()
    .find((other) => !!other.image === image);
  const fresh = image
    ? { type: 'uchar4', shape: [256, 256], image: {} }
    : { type: 'float', shape: [1024] };
  editJob({ path: ['buffers', name], value: like ? { ...like, init: undefined } : fresh });
  focusAt(['buffer', name]);
}

export async function removeBuffer(name: string): Promise<void> {
  const job = currentJob();
  const uses = usesOf(job, 'buffer', name);
  const more = uses.length > 1 ? ` and ${uses.length - 1} more` : '';
  const detail = `It is used at ${formatPath(uses[0] ?? [])}${more}. The job will not run until you choose another there.`;
  if (uses.length && !(await ask({ title: `Remove ${name}?`, detail, answers: ['Remove'] })))
    return;
  editJob(removal(job, 'buffers', name), removal(job, 'expect', name));
}

export function loadInto(name: string, file: DataDescription): void {
  const job = currentJob();
  const buffer = job.buffers?.[name];
  if (!buffer) return;
  editJob(...fitToFile(job, name, file, elementType(buffer.type)), {
    path: ['buffers', name, 'init'],
    value: { file: relativeToJob(file.path) },
  });
}

/** Shows the Open dialog, and hands on the file unless the user cancels. */
export const chooseDataFile = (load: (file: DataDescription) => void): Promise<void> =>
  attempt(async () => {
    const file = await call('data.choose', undefined);
    if (file) load(file);
  });

export function addExpectation(name: string): void {
  editJob({ path: ['expect', name], value: { expr: '0' } });
  focusAt(['expect', name, 'expr']);
}
