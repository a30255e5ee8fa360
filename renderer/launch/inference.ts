import { inferJob } from '../../shared/job/infer';
import { valueAt } from '../../shared/job/json';
import { isSingleLaunch, launchesOf } from '../../shared/job/launches';
import type { BufferSpec, Job, LaunchStep } from '../../shared/job/schema';
import { findKernel } from '../../shared/kernel';
import { fail, type JobPath } from '../../shared/problem';
import { getDocument } from '../documents/store';
import { activeJob, sourcesOf } from '../job/active';
import { useJob } from '../job/store';
import { codeOf } from '../job/strings';
import { ask } from '../workbench/question';
import { currentJob, deviceOfJob, editJob, reconcilerOf } from './document';
import { adoptLaunch, resetEdits } from './edits/inferred-edits';
import { useGuesses } from './guesses';

export const canInfer = (): boolean => !!deviceOfJob() && useJob.getState().kernels.length > 0;

/** The job that a bare source would get for this kernel, or for its first. */
export function inferredFor(name?: string): Job {
  const { kernels } = useJob.getState();
  const device = deviceOfJob();
  if (!device || !kernels.length) fail('input', 'The source must build first.');
  const job = activeJob()!;
  const texts = sourcesOf(job).map((path) => codeOf(job, path, getDocument(path)?.text ?? '').text);
  const kernel = name ? findKernel(kernels, name) : kernels[0]!;
  const known = useGuesses.getState().inferred?.job;
  const step = known?.steps[0] as LaunchStep | undefined;
  const fits =
    step?.kernel === kernel.name &&
    String(Object.keys(step.args!)) === String(kernel.args.map((arg) => arg.name));
  if (fits) return known!;
  return inferJob({ sources: currentJob().sources, sourceText: texts.join('\n'), kernel, device });
}

export const inferredImage = (kernel: string, arg: string): BufferSpec =>
  inferredFor(kernel).buffers?.[arg] ?? { type: 'uchar4', shape: [256, 256], image: {} };

/** Gives the launch or task at `path` the defaults of a kernel. It keeps the buffers that fit. */
export function inferLaunchAt(path: JobPath, name: string): void {
  const job = currentJob();
  const current = valueAt(job, [...path, 'args']) as LaunchStep['args'];
  const { launch, edits } = adoptLaunch(job, inferredFor(name), current);
  const { kernel, global, local, offset, args } = launch;
  const keys = valueAt(job, [...path, 'task'])
    ? { task: kernel, args }
    : { kernel, global, local, offset: path[0] === 'steps' ? offset : undefined, args };
  const figures = valueAt(job, [...path, 'kernel']) === name ? [] : ['bytes', 'flops'];
  editJob(
    ...edits,
    ...figures.map((key) => ({ path: [...path, key] })),
    ...Object.entries(keys).map(([key, value]) => ({ path: [...path, key], value })),
  );
}

export async function resetJob(): Promise<void> {
  const job = currentJob();
  const known = useJob.getState().kernels.map(({ name }) => name);
  const launched = launchesOf(job.steps).find(({ step }) => known.includes(step.kernel));
  const inferred = inferredFor(launched?.step.kernel);
  const losesMore = (job.steps.length > 0 && !isSingleLaunch(job)) || job.expect || job.tune;
  const question = {
    title: 'Reset to inferred defaults?',
    detail: `One launch of ${launched?.step.kernel ?? known[0]} replaces the steps, buffers, queues, expectations and params. The build settings stay, with the params that they use. The tune section stays only if its params do.`,
    answers: ['Reset'],
  };
  if (losesMore && !(await ask(question))) return;
  editJob(...resetEdits(job, reconcilerOf(activeJob()!.path).adopt(inferred)));
}
