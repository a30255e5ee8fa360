import { writeSync } from 'node:fs';
import { NDRange, Resources } from '../../../../native-bridge';
import { QUICK_PASSES, type Workload } from '../../../../shared/check/model';
import { evaluate } from '../../../../shared/expression/compile';
import { scopeOf } from '../../../../shared/expression/scope';
import type { ArgValue, Numeric } from '../../../../shared/job/schema';
import { ProblemError, type Problem } from '../../../../shared/problem';
import type { Trace } from '../../../../shared/trace/model';
import { withUnknownElements } from '../../../job/constant';
import { NOTE_PREFIX, type LaunchNote, type Region } from '../../../oclgrind/notes';
import type { ExecuteRequest } from '../../../protocol/requests';
import { Execution } from '../../../worker/execution';
import { totalBytes } from '../../../worker/job/buffer';
import { JobPrograms } from '../../../worker/job/programs';
import { declareBuffers } from '../../../worker/job/views';
import { keepResult } from '../../../worker/results';
import type { Launch } from '../../../worker/steps/step';
import { chooseLocalSize, countLaunches, hasLongLoop } from '../workload';
import { findAddresses } from './addresses';
import { rewriteWhole, transferTargets } from './rewrite';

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

function regionsOf({ step, info, context }: Launch, addresses: Map<unknown, bigint>): Region[] {
  const given = step.args as Record<string | number, ArgValue>;
  return info.args.flatMap(({ name: argument, kind, layout }, i): Region[] => {
    const value = given[Array.isArray(given) ? i : argument];
    if (kind === 'local') {
      const length = evaluate((value as { local: Numeric }).local, context.scope);
      return [{ name: argument, argument, type: layout, byteLength: length * (layout?.size ?? 1) }];
    }
    if (kind !== 'buffer' || typeof value !== 'string') return [];
    const { name, type, byteLength, shape, memory } = context.execution.buffers.get(value);
    return [{ name, argument, type, byteLength, shape, address: String(addresses.get(memory)) }];
  });
}

/** Runs a job in Oclgrind, whose reports go to standard error. Gives the job's own warnings. */
export function simulate(
  { kept, ...request }: ExecuteRequest & { kept?: boolean },
  onEvents: (events: Trace) => void,
): { warnings: Problem[]; resultId?: string } {
  using execution = new Execution(request, onEvents);
  const addresses = findAddresses(execution);
  const targets = transferTargets(request.job.steps);
  execution.launcher = (launch) => (queue, options) => {
    const { info, kernel, global, offset, context } = launch;
    const local = launch.local ?? chooseLocalSize(global, info.workGroupSize);
    const regions = regionsOf(launch, addresses);
    const note: LaunchNote = { kernel: info.name, path: context.path, global, local, regions };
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
