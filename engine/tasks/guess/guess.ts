import type { Inferred } from '../../../shared/job/guess';
import { isSingleLaunch } from '../../../shared/job/launches';
import type { LaunchStep } from '../../../shared/job/schema';
import type { GuessReport, JobRequest, TaskContext } from '../../../shared/task';
import { buildJob, inferLaunch, loadForDevice, Task, type Engine } from '../../pipeline';

/** For the launch panel: what a job of one launch would be if guessed, and where the body contradicts it. */
export async function guessJob(
  engine: Engine,
  request: JobRequest,
  { signal }: TaskContext = {},
): Promise<GuessReport> {
  const task = new Task(engine, request, signal);
  let inferred: Inferred | undefined;
  const { status, stopped, problems } = await task.report(async () => {
    const loaded = await loadForDevice(task, { role: 'inspect', background: true });
    const { link, binary, programs } = loaded.job;
    if (!isSingleLaunch(loaded.job) || link || binary || programs) return;
    const options = { role: 'inspect', loaded, background: true, keepOnAbort: true };
    const { device, build } = await buildJob(task, options);
    task.problems.length = 0;
    const kernel = build.kernels.find(
      ({ name }) => name === (loaded.job.steps[0] as LaunchStep).kernel,
    );
    if (!kernel) return;
    // That Clang is missing is said once, with the lints.
    const { job, guesses, contradictions } = await inferLaunch(
      task,
      loaded,
      kernel,
      device,
      options,
    );
    inferred = { job, guesses };
    task.problems.push(...(await contradictions(loaded.job, loaded.params)));
  });
  return { status, stopped, problems, inferred };
}
