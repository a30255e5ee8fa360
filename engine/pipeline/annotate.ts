import { scopeOf, type Scope } from '../../shared/expression/compile';
import { valueAt } from '../../shared/job/json';
import type { Job, LaunchStep } from '../../shared/job/schema';
import type { KernelArg } from '../../shared/kernel';
import { isLaunch } from '../../shared/opencl/command-types';
import type { BuildSummary } from '../../shared/task';
import { allocateTrace, joinTraces } from '../../shared/trace/columns';
import { HOST_THREAD, HOST_TYPES, type Command, type Trace } from '../../shared/trace/model';
import { constantOf } from '../job/constant';
import type { ExecuteRequest } from '../protocol/requests';

const BUILD: Command = { type: HOST_TYPES.build, label: 'Build', queue: HOST_THREAD };

function argumentText({ kind }: KernelArg, given: unknown, params: Scope): string {
  if (typeof given !== 'string') return JSON.stringify(given ?? null);
  const value = kind === 'value' && isNaN(Number(given)) ? constantOf(given, params) : undefined;
  return value === undefined ? given : `${given} = ${value}`;
}

function withLaunch(command: Command, job: Job, params: Scope, build: BuildSummary): Command {
  const kernel = build.kernels.find(({ name }) => name === command.label);
  if (!kernel || !command.path || !isLaunch(command)) return command;
  const step = valueAt(job, command.path) as LaunchStep | undefined;
  const args = kernel.args.map((arg, index) => {
    const given = valueAt(step?.args, [Array.isArray(step?.args) ? index : arg.name]);
    return [arg.name, argumentText(arg, given, params)] as const;
  });
  const [bytes, flops] = [constantOf(step?.bytes, params), constantOf(step?.flops, params)];
  return {
    ...command,
    args: Object.fromEntries(args),
    preferredMultiple: kernel.preferredMultiple,
    ...((bytes || flops) && { work: { bytes, flops } }),
  };
}

/** Adds to each piece of a run's trace what the worker does not send: arguments, and the build. */
export function annotator(
  { job, params }: ExecuteRequest,
  build: BuildSummary,
): (piece: Trace) => Trace {
  const scope = scopeOf(params);
  let placed = false;

  function withBuild(host: Trace): Trace {
    if (build.reused) return host;
    // The build takes the first place among the host's commands.
    const shifted = { ...host, command: host.command.map((index) => index + 1) };
    if (placed) return shifted;
    placed = true;
    const span = allocateTrace(1, [BUILD], host.clock);
    span.end[0] = host.start[0]!;
    span.queued[0] = span.submit[0] = span.start[0] = span.end[0] - Math.round(build.ms * 1e6);
    return joinTraces([span, shifted]);
  }

  return (piece) => ({
    ...piece,
    commands: piece.commands.map((command) => withLaunch(command, job, scope, build)),
    ...(piece.host && { host: withBuild(piece.host) }),
  });
}
