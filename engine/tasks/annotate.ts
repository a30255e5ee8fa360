import { valueAt } from '../../shared/job/json';
import type { Job, LaunchStep } from '../../shared/job/schema';
import { commandKind } from '../../shared/opencl/command-types';
import type { BuildSummary } from '../../shared/task';
import { allocateTrace, joinTraces } from '../../shared/trace/columns';
import { type Command, HOST_THREAD, HOST_TYPES, type Trace } from '../../shared/trace/model';

const BUILD: Command = { type: HOST_TYPES.build, label: 'Build', queue: HOST_THREAD };

function withArguments(command: Command, job: Job, { kernels }: BuildSummary): Command {
  const kernel = kernels.find(({ name }) => name === command.label);
  if (!kernel || !command.path || commandKind(command.type) !== 'kernel') return command;
  const given = (valueAt(job, command.path) as LaunchStep | undefined)?.args;
  const args = kernel.args.map(({ name }, index) => {
    const value = valueAt(given, [Array.isArray(given) ? index : name]);
    return [name, typeof value === 'string' ? value : JSON.stringify(value ?? null)] as const;
  });
  const { preferredMultiple } = kernel;
  return { ...command, args: Object.fromEntries(args), preferredMultiple };
}

/** Adds to each piece of a run's trace what the worker does not send: arguments, and the build. */
export function annotator(job: Job, build: BuildSummary): (piece: Trace) => Trace {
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
    commands: piece.commands.map((command) => withArguments(command, job, build)),
    ...(piece.host && { host: withBuild(piece.host) }),
  });
}
