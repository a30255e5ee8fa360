import { writeSync } from 'node:fs';
import { NDRange, Resources } from '../../../../native-bridge';
import { QUICK_PASSES, type Workload } from '../../../../shared/check/model';
import { scopeOf } from '../../../../shared/expression/scope';
import { ProblemError, type Problem } from '../../../../shared/problem';
import type { Trace } from '../../../../shared/trace/model';
import type { LaunchNote } from '../../../findings/model';
import { regionsOf } from '../../../findings/worker/regions';
import { withUnknownElements } from '../../../job/constant';
import { NOTE_PREFIX } from '../../../oclgrind/reports';
import type { ExecuteRequest } from '../../../protocol/requests';
import { Execution } from '../../../worker/execution';
import { totalBytes } from '../../../worker/job/buffer';
import { JobPrograms } from '../../../worker/job/programs';
import { declareBuffers } from '../../../worker/job/views';
import { keepResult } from '../../../worker/results';
import { chooseLocalSize, countLaunches, hasLongLoop } from '../workload';
import { findAddresses } from './addresses';
import { rewriteWhole, transferTargets } from './rewrite';

export { buildProbes } from '../../../probes/worker/kernels';
export { checkOnDevice } from './on-device';

/** Sizes a job without allocating anything. */
export function sizeUp(request: ExecuteRequest): { workload: Workload; longLoops: boolean } {
  const { steps } = request.job;
  const params = scopeOf(request.params);
  const bufferBytes = totalBytes(declareBuffers(request.job, new JobPrograms(request), params));
  const scope = withUnknownElements(params, request.job);
  try {
    const workload = { ...countLaunches(steps, scope, request.kernel), bufferBytes };
    return { workload, longLoops: hasLongLoop(steps, scope, QUICK_PASSES) };
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    // The run itself reports a bad expression, with its place.
    return { workload: { launches: 0, workItems: 0, bufferBytes }, longLoops: false };
  }
}

/** Runs a job in Oclgrind, whose reports go to standard error. Gives the job's own warnings. */
export function simulate(
  { kept, ...request }: ExecuteRequest & { kept?: boolean },
  onEvents: (events: Trace) => void,
): { warnings: Problem[]; resultId?: string } {
  using execution = new Execution(request, onEvents);
  const addresses = findAddresses(execution);
  const targets = transferTargets(request.job.steps);
  let launches = 0;
  execution.launcher = (launch) => (queue, options) => {
    const { info, kernel, global, offset, context } = launch;
    const local = launch.local ?? chooseLocalSize(global, info.workGroupSize);
    const regions = regionsOf(launch).map((region) => {
      const address = addresses.get(execution.buffers.find(region.name)?.memory);
      return region.shape && address !== undefined ? { ...region, address: `${address}` } : region;
    });
    const note: LaunchNote = {
      kernel: info.name,
      number: ++launches,
      path: context.path,
      global,
      local,
      regions,
    };
    const line = Buffer.from(`\n\n${NOTE_PREFIX}${JSON.stringify(note)}\n\n`);
    for (let done = 0; done < line.length;) done += writeSync(2, line, done);
    const changed = regions.filter(({ name, address }) => address && targets.has(name));
    const slots = changed.map(({ name }) => execution.buffers.get(name));
    using events = new Resources();
    const rewritten = rewriteWhole(slots, queue, options, events);
    const event = queue.launch(kernel, new NDRange(global, local, offset), rewritten);
    // Oclgrind runs nothing until it is waited for.
    if (!execution.recorder.gated) execution.queues.finish();
    return event;
  };
  execution.upload();
  execution.runSteps();
  const { warnings, buffers } = execution;
  if (!kept) return { warnings };
  execution.download();
  return { warnings, resultId: keepResult(buffers.takeResults()) };
}
