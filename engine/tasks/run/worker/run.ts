import type { Problem } from '../../../../shared/problem';
import type { RunProgress } from '../../../../shared/task';
import type { LaunchedStep, Overrun } from '../../../guards/model';
import type { ExecuteRequest } from '../../../protocol/requests';
import { Execution } from '../../../worker/execution';
import { compileExpectations } from '../../../worker/expect/expect';
import { RECORDING_LABEL } from '../../../worker/job/recorder';
import { keepResult } from '../../../worker/results';
import { findSuspectOutputs, findNonFinite } from './outputs';

/** What the supervisor must have heard before the worker dies. */
export interface RunUpdate extends RunProgress {
  readonly launched?: LaunchedStep;
  /** Indices among those launched. */
  readonly unfinished?: readonly [from: number, to: number];
  readonly overruns?: readonly Overrun[];
}

function examineOutputs(execution: Execution, mismatches: readonly Problem[]) {
  const { buffers, request } = execution;
  const asExpected = (name: string) =>
    !request.kernel &&
    request.job.expect?.[name] &&
    !mismatches.some(({ mismatch }) => mismatch?.buffer === name);
  const examined = request.guards && execution.launches.steps.length > 0;
  const outputs = buffers.slots.filter(
    ({ name, output }) => examined && output && !asExpected(name),
  );
  return {
    warnings: findNonFinite(outputs, execution),
    suspects: findSuspectOutputs(outputs, execution),
  };
}

/** Runs a job once, and keeps its buffers for the requests that follow. */
export function run(request: ExecuteRequest, report: (progress: RunUpdate) => void) {
  let phase: RunProgress['phase'] = 'preparing';
  const enter = (next: typeof phase) => report({ phase: (phase = next) });
  const tell = (update: Partial<RunUpdate>) =>
    report({ phase, ...update, unfinished: execution.launches.unfinished });

  enter('preparing');
  const began = performance.now();
  using execution: Execution = new Execution(request, (events) => tell({ events }));
  const expectations = compileExpectations(execution.request.job.expect ?? {}, execution);
  const { recorder, launches, queues } = execution;

  const countedWork = execution.countWork();
  recorder.live = true;
  launches.onChange = (launched) => recorder.working(RECORDING_LABEL, () => tell({ launched }));
  // On several queues, the oldest launch need not be the one that holds up the rest.
  if (queues.sequential) recorder.beforeFinish = () => launches.follow();
  recorder.worked('Prepare inputs', began);
  const started = performance.now();
  execution.upload();
  recorder.working(RECORDING_LABEL, () => enter('running'));
  execution.runSteps();
  execution.download();
  // Told at once: writes that went beyond a band may yet crash the driver, as it frees the memory.
  const overruns = [...(execution.buffers.guards?.inspect().values() ?? [])];
  if (overruns.length) tell({ overruns });
  const driverMs = performance.now() - started;

  enter('checking');
  // One kernel of a job can't be held to what the whole job should give.
  const mismatches = request.kernel ? [] : expectations.mismatches();
  if (request.job.expect) recorder.worked('Check results', started + driverMs);
  const { warnings, suspects } = examineOutputs(execution, mismatches);
  const buffers = expectations.attach(execution.buffers.takeResults());
  return {
    resultId: keepResult(buffers),
    buffers: buffers.map(({ initial, contents, expected, ...info }) => ({
      ...info,
      hasExpected: !!expected,
    })),
    problems: [...execution.warnings, ...mismatches, ...warnings],
    suspects,
    driverMs,
    work: countedWork(),
  };
}
