import { freeName } from '../../shared/job/infer';
import type { BufferSpec, Job } from '../../shared/job/schema';
import { formatPath, type JobEdit } from '../../shared/problem';
import { builtinType } from '../../shared/types/builtin';
import type { ClType } from '../../shared/types/model';
import { keysOf, typesOf } from '../job-names/names';
import { useJob } from '../job/store';
import { ask } from '../workbench/question';
import { currentJob, editJob } from './document';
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

/** Another buffer of the same type and size, with memory of its own and no contents. */
export function blankLike(name: string, { type, shape, image, svm }: BufferSpec): BufferSpec {
  const sizes = image ? [`size(${name}, 0)`, `size(${name}, 1)`] : [`size(${name})`];
  return { type, shape: shape.length ? shape : sizes, image, svm };
}

export function addBuffer(image: boolean): void {
  const job = currentJob();
  const name = unusedName(job, image ? 'image' : 'buffer');
  const like = Object.entries(job.buffers ?? {})
    .reverse()
    .find(([, other]) => !!other.image === image);
  const fresh = image
    ? { type: 'uchar4', shape: [256, 256], image: {} }
    : { type: 'float', shape: [1024] };
  editJob({ path: ['buffers', name], value: like ? blankLike(...like) : fresh });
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

export function addExpectation(name: string): void {
  editJob({ path: ['expect', name], value: { expr: '0' } });
  focusAt(['expect', name, 'expr']);
}
