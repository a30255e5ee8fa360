import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { hostLanguageOf } from '../../../shared/embedded/names';
import { formatJob } from '../../../shared/job/print';
import { JOB_SUFFIX } from '../../../shared/job/schema';
import { withSuffix } from '../../../shared/paths';
import { fail } from '../../../shared/problem';
import type { InspectReport, JobRequest, TaskContext } from '../../../shared/task';
import { loadJob, prepareJob, Task, type Engine } from '../../pipeline';
import { explainFileErrors } from '../../source/documents';

export interface InitReport extends InspectReport {
  /** The job file that was written. */
  readonly saved?: string;
}

/** Writes the inferred job beside a source. It replaces no file. */
export async function initJob(
  engine: Engine,
  request: JobRequest,
  { signal }: TaskContext = {},
): Promise<InitReport> {
  const task = new Task(engine, request, signal);
  let written: string | undefined;
  const report = await task.report(async () => {
    const loaded = loadJob(task);
    const { file } = loaded;
    if (!loaded.bare) fail('input', `${file} is a job already. Give a kernel's source.`);
    const beside = withSuffix(file, JOB_SUFFIX);
    // A host program often has the name of the kernel file beside it.
    const saved =
      hostLanguageOf(file) &&
      existsSync(beside) &&
      !readFileSync(beside, 'utf8').includes(basename(file))
        ? file + JOB_SUFFIX
        : beside;
    if (existsSync(saved))
      fail(
        'input',
        `${saved} exists, and is left as it is. Remove or rename it to have a new one.`,
      );
    await prepareJob(task, { role: 'run', loaded, timeout: request.timeout });
    const inferred = task.inferred!;
    explainFileErrors(`Can't write ${saved}`, () =>
      writeFileSync(saved, formatJob(inferred.job), { flag: 'wx' }),
    );
    written = saved;
  });
  return { ...report, saved: written };
}
