/** The job of a source that has none. */
import { setImmediate } from 'node:timers/promises';
import type { ListedDevice } from '../../shared/device/model';
import type { Guess, Inferred } from '../../shared/job/guess';
import { inferJob } from '../../shared/job/infer';
import { argValue } from '../../shared/job/launches';
import type { Job, LaunchStep } from '../../shared/job/schema';
import type { KernelInfo } from '../../shared/kernel';
import { asWarning, problem, ProblemError, type JobPath, type Problem } from '../../shared/problem';
import type { Node } from '../clang/tree';
import { findContradictions } from '../inference/contradictions';
import { inferFromBody, withRoomFor, type BodyInference } from '../inference/infer';
import type { Subject } from '../inference/plan/draft';
import { filesRead } from '../source/assemble';
import { Stopped } from '../supervisor/failures';
import { analyseProgram } from './analyse';
import type { LoadedJob } from './load';
import type { Task } from './task';

/** Inference shares a thread with the window's messages, and lets them in this often. */
const SLICE_MS = 8;

/** The front end gives the same nodes for the same program. */
const remembered = new WeakMap<Node, Map<string, BodyInference>>();

function pauser(signal?: AbortSignal) {
  let resumed = performance.now();
  return async () => {
    if (performance.now() - resumed > SLICE_MS) {
      await setImmediate();
      resumed = performance.now();
    }
    if (signal?.aborted) throw new Stopped();
  };
}

function fromSignature(loaded: LoadedJob, kernel: KernelInfo, device: ListedDevice): Inferred {
  const sourceText = filesRead(loaded)
    .map(({ text }) => text)
    .join('\n');
  const job = inferJob({ sources: [], sourceText, kernel, device });
  const { kernel: _, args = {}, ...sizes } = job.steps[0] as LaunchStep;
  const { params = {}, buffers = {} } = job;
  const paths: JobPath[] = [
    ...Object.keys(params).map((name) => ['params', name]),
    ...Object.keys(sizes).map((key) => ['steps', 0, key]),
    ...Object.keys(args).map((name) =>
      Object.hasOwn(buffers, name) ? ['buffers', name, 'shape'] : ['steps', 0, 'args', name],
    ),
  ];
  const reason = "It goes by the arguments' names and types, and a rough reading of the body.";
  return { job, guesses: paths.map((path) => ({ path, reason })) };
}

async function readBody(
  task: Task,
  loaded: LoadedJob,
  kernel: KernelInfo,
  device: ListedDevice,
  background?: boolean,
) {
  const analysis = await analyseProgram(task, loaded, device, { background });
  const node = analysis.functions.get(kernel.name);
  const error = analysis.diagnostics.find(({ level }) => level === 'error');
  if (!node || error) {
    const why = error ? `which reports: ${error.message}` : 'which does not find it';
    throw new ProblemError([
      problem('build', `The launch of ${kernel.name} is guessed without Clang, ${why}.`, {
        manual: 'guesses.md#without-clang',
      }),
    ]);
  }
  const subject: Subject = { analysis, node, kernel, device, pause: pauser(task.signal) };
  const known = remembered.get(node) ?? remembered.set(node, new Map()).get(node)!;
  const key = JSON.stringify([device.key, device.simulator, kernel]);
  if (!known.has(key)) known.set(key, await inferFromBody(subject));
  return { subject, inferred: known.get(key)! };
}

/** What the user has set: in the job's one launch, or for a bare source in the request. */
function givenValues({ request }: Task, { bare, job, params }: LoadedJob, kernel: KernelInfo) {
  const set = Object.entries(request.set ?? {}).map(
    ([name, text]) => [name, Number(text)] as const,
  );
  const numbers = Object.fromEntries(set.filter(([, value]) => Number.isFinite(value)));
  if (bare) return { args: numbers, params: numbers };
  const args = kernel.args.map(
    (arg) => [arg.name, argValue(job.steps[0] as LaunchStep, kernel, arg)] as const,
  );
  return { args: Object.fromEntries(args), params };
}

export interface Inference extends Inferred {
  /** Why the body could not be read, if it could not. */
  readonly problems: readonly Problem[];
  /** Warnings where the kernel's body contradicts a job of one launch. */
  contradictions(job: Job, params: LoadedJob['params']): Promise<Problem[]>;
}

/** From the kernel's body. Where Clang can't read that, from its signature. */
export async function inferLaunch(
  task: Task,
  loaded: LoadedJob,
  kernel: KernelInfo,
  listed: ListedDevice,
  { background = false } = {},
): Promise<Inference> {
  const device = loaded.simulated ? { ...listed, simulator: true } : listed;
  const { sources, defines } = loaded.job;
  const whole = (
    { job: { version, params, buffers, steps }, guesses }: Inferred,
    more: readonly Guess[] = loaded.guesses ?? [],
  ) => ({
    job: { version, sources, params, ...(loaded.bare && defines && { defines }), buffers, steps },
    guesses: [...more, ...guesses],
  });
  try {
    const { subject, inferred: usual } = await readBody(task, loaded, kernel, device, background);
    const { args, params: sizes } = givenValues(task, loaded, kernel);
    const inferred = await withRoomFor(subject, usual, args, sizes);
    const contradictions: Inference['contradictions'] = (job, params) =>
      findContradictions(subject, inferred, job, params);
    return { ...whole(inferred), problems: [], contradictions };
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    const problems = error.problems.map(asWarning);
    return {
      ...whole(fromSignature(loaded, kernel, device)),
      problems,
      contradictions: () => Promise.resolve([]),
    };
  }
}
