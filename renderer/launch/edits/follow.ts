/** Keeps the guesses in a job of one launch in line with the kernel's body. */
import type { Inferred } from '../../../shared/job/guess';
import { isRecord, valueAt } from '../../../shared/job/json';
import { argKey, argValue, isSingleLaunch } from '../../../shared/job/launches';
import type { Job, LaunchStep } from '../../../shared/job/schema';
import { takesMemory, type KernelInfo } from '../../../shared/kernel';
import type { JobPath } from '../../../shared/problem';
import { mentions, same } from './retarget';

const launchIn = ({ steps }: Job) => steps[0] as LaunchStep;

/** Where a job has what an inferred job has at `path`. Its buffers may have other names. */
function placeIn(job: Job, kernel: KernelInfo, path: JobPath): JobPath {
  const [table, name, key, argument, ...rest] = path;
  const arg = kernel.args.find((one) => one.name === (table === 'buffers' ? name : argument));
  if (!arg || (table !== 'buffers' && key !== 'args')) return path;
  const step = launchIn(job);
  if (table === 'buffers') return [table, String(argValue(step, kernel, arg)), ...path.slice(2)];
  return ['steps', 0, 'args', argKey(step, kernel, arg), ...rest];
}

/** The guesses that a job still has, at their places in it. */
export function guessesIn(job: Job, kernel: KernelInfo, { job: guessed, guesses }: Inferred) {
  if (!isSingleLaunch(job) || launchIn(job).kernel !== launchIn(guessed).kernel) return [];
  return guesses.flatMap((guess) => {
    const place = placeIn(job, kernel, guess.path);
    return same(valueAt(job, place), valueAt(guessed, guess.path)) ? { ...guess, place } : [];
  });
}

/** Whether a job is the inferred one, but for the values of its params. */
export const resembles = (job: Job, inferred: Job): boolean =>
  !job.expect && same([job.steps, job.buffers], [inferred.steps, inferred.buffers]);

/** `mine`, with what it has kept of `base` replaced by `theirs`. A struct goes field by field. */
function merged(base: unknown, mine: unknown, theirs: unknown): unknown {
  if (same(mine, base)) return theirs;
  if (!isRecord(base) || !isRecord(mine) || !isRecord(theirs)) return mine;
  return Object.fromEntries(
    Object.keys(mine).map((key) => [key, merged(base[key], mine[key], theirs[key] ?? mine[key])]),
  );
}

/** The job with each value that is still as `base` guessed it guessed anew. The rest is the user's. */
export function follow(job: Job, kernel: KernelInfo, base: Job, theirs: Job): Job {
  const next = structuredClone(job);
  const step = launchIn(next);
  const at = (one: Job, path: JobPath) => valueAt(one, placeIn(one, kernel, path));
  const isGuess = (path: JobPath) => same(at(job, path), at(base, path));
  const set = (path: JobPath, value = at(theirs, path)) => {
    const place = placeIn(next, kernel, path);
    Object.assign(valueAt(next, place.slice(0, -1)) ?? {}, { [place.at(-1)!]: value });
  };

  for (const key of ['global', 'local', 'offset'])
    if (isGuess(['steps', 0, key])) set(['steps', 0, key]);
  for (const [key, neutral] of [
    ['local', 1],
    ['offset', 0],
  ] as const) {
    const sizes = step[key];
    if (sizes && step.global.length !== sizes.length)
      step[key] = step.global.map((_, axis) => sizes[axis] ?? neutral);
  }
  for (const arg of kernel.args) {
    const path = ['steps', 0, 'args', arg.name];
    if (!takesMemory(arg)) {
      set(path, merged(at(base, path), at(job, path), at(theirs, path)));
      continue;
    }
    const [shape, init] = [
      ['buffers', arg.name, 'shape'],
      ['buffers', arg.name, 'init'],
    ];
    // Data of the user's own has a length of its own.
    const hasData = !isGuess(init) && ['file', 'values'].some((key) => at(job, [...init, key]));
    if (isGuess(shape) && !hasData) set(shape);
    if (isGuess(init)) set(init);
  }

  const isOwn = (name: string) =>
    Object.hasOwn(job.params ?? {}, name) && !isGuess(['params', name]);
  const own = Object.entries(job.params ?? {}).filter(([name]) => isOwn(name));
  const isUsed = (name: string) =>
    mentions([{ ...next, sources: [], params: {} }, own], name) ||
    !!valueAt(job.tune, ['params', name]);
  const params = { ...job.params, ...theirs.params, ...Object.fromEntries(own) };
  return {
    ...next,
    params: Object.fromEntries(
      Object.entries(params).filter(([name]) => isOwn(name) || isUsed(name)),
    ),
  };
}
