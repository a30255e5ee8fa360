import { resolve } from 'node:path';
import type { Against } from '../../../shared/bench/against';
import { comparisonOf, overruled } from '../../../shared/bench/comparison';
import type { Measurement } from '../../../shared/bench/model';
import type { ListedDevice } from '../../../shared/device/model';
import { splitSourceName } from '../../../shared/embedded/names';
import { applyJobEdits } from '../../../shared/job/edit';
import { withGpu } from '../../../shared/job/gpu';
import { parseJob } from '../../../shared/job/parse';
import { isJobFile } from '../../../shared/job/schema';
import { fail, isError, problem, type Problem } from '../../../shared/problem';
import type { JobRequest } from '../../../shared/task';
import { Documents } from '../../source/documents';
import type { OtherOutcome } from './worker/methods';

/** A version to measure a job against. */
export interface OtherJob extends Pick<Against, 'name' | 'entry'> {
  /** It runs on the job's device, whatever its own. */
  readonly request: JobRequest;
  /** The user named it, so that it is an error if it fails or its outputs differ. */
  readonly required: boolean;
}

/**
 * Another job, with the request's settings. A kernel source in its place stands for the request's
 * own job with that source, if the job has just one.
 */
export function otherJobIn(file: string, request: JobRequest): OtherJob {
  const { kernel, options, set = {} } = request;
  const other = (changes: JobRequest): OtherJob => ({
    name: file,
    required: true,
    request: { kernel, options, set, ...changes },
  });
  const documents = new Documents();
  documents.read(resolve(splitSourceName(file).file));
  if (isJobFile(file)) {
    const { job } = parseJob(documents.read(resolve(file)), resolve(file));
    const { params = {} } = withGpu(job, false);
    const own = Object.entries(set).filter(([name]) => Object.hasOwn(params, name));
    return other({ file, set: Object.fromEntries(own) });
  }
  if (!isJobFile(request.file)) return other({ file });

  const path = resolve(request.file);
  const text = documents.read(path);
  const { sources, binary } = parseJob(text, path).job;
  if (sources.length !== 1 || binary) {
    fail(
      'input',
      `${request.file} has no single source for ${file} to replace. Name a job to measure it against.`,
    );
  }
  const edited = applyJobEdits(text, [{ path: ['sources', 0], value: resolve(file) }]);
  return other({ file: path, texts: { [path]: edited } });
}

/** Says of the other version's errors whose they are. An entry's lines are no longer the files'. */
export function failureOf({ name, required, entry }: OtherJob, problems: readonly Problem[]) {
  const errors = problems.filter(isError);
  if (required && !entry) return errors.map((e) => ({ ...e, message: `In ${name}: ${e.message}` }));
  const { kind, message } = errors[0]!;
  const severity = required ? 'error' : 'warning';
  return [problem(kind, `${name} could not run again beside it: ${message}`, { severity })];
}

/** Less time for other results is no gain. More time is a loss whatever they are. */
export function againstOf(
  { name, entry }: OtherJob,
  { measurement, times, outputs, notes }: OtherOutcome,
  own: Measurement,
  device: ListedDevice,
): Against {
  const plain = comparisonOf({ ...measurement, device }, { ...own, device }, times);
  const wrong = outputs === 'different' || own.result === 'wrong';
  const comparison = {
    ...(wrong ? overruled(plain, ['faster'], 'incomparable') : plain),
    turns: { pairs: own.total.samples, outputs, notes },
  };
  return { name, entry, measurement, comparison };
}

export function outputProblems(
  { name, required }: OtherJob,
  { outputs, notes, mismatch }: OtherOutcome,
): Problem[] {
  if (outputs !== 'different') return [];
  return [
    problem('mismatch', `The outputs differ from those of ${name}.`, {
      severity: required ? 'error' : 'warning',
      hints: notes,
      mismatch,
      path: mismatch && ['buffers', mismatch.buffer],
    }),
  ];
}
