import { findFormat } from '../../shared/data/formats';
import type { DataDescription } from '../../shared/data/model';
import { formatShape } from '../../shared/format';
import { freeName } from '../../shared/job/infer';
import type { BufferSpec, Init, Job } from '../../shared/job/schema';
import { formatPath, type JobEdit } from '../../shared/problem';
import { builtinType } from '../../shared/types/builtin';
import type { ClType } from '../../shared/types/model';
import { call } from '../ipc';
import { keysOf, typesOf } from '../job-names/names';
import { useJob } from '../job/store';
import { attempt, notify } from '../workbench/notices';
import { ask } from '../workbench/question';
import { currentJob, editJob, relativeToJob } from './document';
import { contentChoices, memberChoices, type Choice, type Choices } from './edits/file-choices';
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

/** Names a file as contents, with its format where its name says another. */
export const contentsOf = ({ path, format }: DataDescription): Init => ({
  file: relativeToJob(path),
  format: format === findFormat(path) ? undefined : format,
});

/** `undefined` if the user cancels. */
async function choose({ title, detail, choices }: Choices): Promise<Choice | undefined> {
  if (!title) return choices[0];
  const answer = await ask({ title, detail, answers: choices.map((choice) => choice.answer) });
  return choices.find((choice) => choice.answer === answer);
}

/** Asks how to read the file where that is open, and fits the buffer to it. */
export const loadInto = (name: string, file: DataDescription): Promise<void> =>
  attempt(async () => {
    const buffer = currentJob().buffers?.[name];
    const member = buffer && (await choose(memberChoices(file)));
    if (!buffer || !member) return;
    const element = elementType(buffer.type);
    // One that no step uses takes the file's type and shape.
    const used = usesOf(currentJob(), 'buffer', name).length > 0;
    const choice = used ? await choose(contentChoices(member.file, name, buffer, element)) : member;
    if (!choice) return;
    const edits = fitToFile(currentJob(), name, choice.file, element);
    const init = { ...contentsOf(file), ...member.options, ...choice.options };
    editJob(...edits, { path: ['buffers', name, 'init'], value: init });
    const shape = used && edits.find(({ path }) => path[2] === 'shape');
    if (shape) {
      const sizes = formatShape(shape.value as number[]);
      notify(
        `${name} is now ${sizes}. No param could follow, so check the sizes of the launch and of the other buffers.`,
      );
    }
  });

/** A table that is refused as it stands is taken too, or its options could never be set. */
export function takeFile(file: DataDescription, load: (file: DataDescription) => void): void {
  load(file);
  if (file.refusal) notify(`${file.refusal} Correct the file, or set the options below its name.`);
}

/** Shows the Open dialog, and hands on the file unless the user cancels. */
export const chooseDataFile = (load: (file: DataDescription) => void): Promise<void> =>
  attempt(async () => {
    const file = await call('data.choose', undefined);
    if (file) takeFile(file, load);
  });

export function addExpectation(name: string): void {
  editJob({ path: ['expect', name], value: { expr: '0' } });
  focusAt(['expect', name, 'expr']);
}
