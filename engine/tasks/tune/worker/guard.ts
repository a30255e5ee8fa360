import { ProblemError } from '../../../../shared/problem';
import { overrunProblem, withoutSpill } from '../../../guards/overrun';
import type { ExecuteRequest } from '../../../protocol/requests';
import { Execution } from '../../../worker/execution';

/** Runs a job once between guard bands: its outputs can be right though it writes outside them. */
export function refuseOverruns(request: ExecuteRequest): void {
  using execution = new Execution({ ...request, guards: true });
  execution.upload();
  execution.runSteps();
  const overruns = withoutSpill([...(execution.buffers.guards?.inspect().values() ?? [])]);
  if (!overruns.length) return;
  const steps = execution.launches.steps.map(({ step }) => step);
  const users = (buffer: string) => steps.filter(({ buffers }) => buffers.includes(buffer));
  throw new ProblemError(overruns.map((overrun) => overrunProblem(overrun, users(overrun.buffer))));
}
