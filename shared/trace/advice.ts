import { formatDuration } from '../format';
import { isLaunch } from '../opencl/command-types';
import { commandAt } from './columns';
import { kindOf } from './events';
import { isAdded, type IdleCause } from './idle';
import { COPYING_LABEL, HOST_TYPES, type Command, type Trace } from './model';
import { extentOf } from './layout';
import { inSlices, summing, type Pausable } from './slices';
import { timeOf, type Tally } from './tallies';

// What to do about a finding depends on what the program does already.

const fetches = (command: Command) => ['read', 'map'].includes(kindOf(command));

/** Whether the program's own code does something of a kind between its first launch and its last. */
function* betweenLaunches(trace: Trace, within: Trace, wanted: (command: Command) => boolean) {
  const matching = within.commands.map(wanted);
  if (!matching.includes(true)) return false;
  const launched = trace.commands.map(isLaunch);
  const launches = { first: Infinity, last: -Infinity };
  yield* inSlices(trace.command.length, (from, to) => {
    for (let i = from; i < to; i++) {
      if (!launched[trace.command[i]!]) continue;
      launches.first = Math.min(launches.first, trace.queued[i]!);
      launches.last = Math.max(launches.last, trace.queued[i]!);
    }
  });
  const { command, queued } = within;
  const between = (i: number) => queued[i]! >= launches.first && queued[i]! < launches.last;
  return (yield* summing(command.length, (i) => Number(matching[command[i]!] && between(i)))) > 0;
}

function* waitsBetweenLaunches(trace: Trace): Pausable<boolean> {
  // In a job's trace, a wait that no step asked for is the recorder's.
  const ofJob = !!commandAt(trace, 0).path;
  const waits = (span: Command) => kindOf(span) === 'wait' && (!ofJob || !!span.path);
  return (
    (yield* betweenLaunches(trace, trace, fetches)) ||
    (!!trace.host && (yield* betweenLaunches(trace, trace.host, waits)))
  );
}

const IDLE_ADVICE: Record<IdleCause, (waits: boolean) => string> = {
  added: () =>
    "is around the upload and the download that the workbench adds, and is not the job's doing. Bench times the kernels alone.",
  host: (waits) =>
    waits
      ? 'passed before the next command was enqueued. The host waits for the device, or reads from it, between launches: do that less often.'
      : 'passed before the next command was enqueued: the host was slower than the device. Give each command more work.',
  gate: () => 'was spent waiting for a user event. Complete it sooner.',
  driver: () =>
    'passed with the next command enqueued, so the driver or other work on the machine held it up. If it stays on a quiet machine, use fewer and larger commands.',
};

/** The time in the host's `wanted` spans between the first command and the end of the last. */
function* hostTimeAmongCommands(trace: Trace, wanted: (span: Command) => boolean) {
  const matching = trace.host?.commands.map(wanted);
  if (!matching?.includes(true)) return 0;
  const { from, to } = yield* extentOf(trace);
  const { command, start, end } = trace.host!;
  return yield* summing(command.length, (i) =>
    matching[command[i]!] ? Math.max(0, Math.min(to, end[i]!) - Math.max(from, start[i]!)) : 0,
  );
}

/** Speaks of the largest cause. `longestOnHost` is the most that one gap adds to the host's. */
export function* idleAdvice(
  trace: Trace,
  causes: Record<IdleCause, number>,
  longestOnHost: number,
): Pausable<string> {
  const all = Object.keys(causes) as IdleCause[];
  const cause = all.reduce((a, b) => (causes[b] > causes[a] ? b : a));
  const building = yield* hostTimeAmongCommands(trace, ({ type }) => type === HOST_TYPES.build);
  if (cause === 'host' && building > causes.host / 2)
    return `The host spent ${formatDuration(building)} building programs between commands. Build them earlier or on another thread, or keep their binaries.`;
  const copying = yield* hostTimeAmongCommands(trace, ({ label }) => label === COPYING_LABEL);
  if (copying > causes[cause] / 4)
    return "Much of that may be Capture's doing, which held up the application to copy buffers. Capture with no data to see the application's own gaps.";
  const waits = cause === 'host' && (yield* waitsBetweenLaunches(trace));
  // One delay is no habit of the program: NVIDIA's driver may take 30 ms to enqueue a first launch.
  if (cause === 'host' && !waits && longestOnHost > causes.host / 2)
    return `${formatDuration(causes.host)} of it passed before the next command was enqueued, mostly in one gap. The list of gaps says what the host did then.`;
  return `${formatDuration(causes[cause])} of it ${IDLE_ADVICE[cause](waits)}`;
}

export function* transferAdvice(trace: Trace, transfers: readonly Tally[]): Pausable<string> {
  const added = timeOf(transfers.filter(({ command }) => isAdded(command)));
  if (added > timeOf(transfers) / 2)
    return 'Most of that is the upload before the steps and the download after them, which a program that keeps its data on the device pays once. Bench times the kernels alone.';
  const working = trace.commands.filter((command) => kindOf(command) !== 'sync');
  const options = [
    (yield* betweenLaunches(trace, trace, fetches)) &&
      'Keep on the device what the host need not see between launches.',
    'Move fewer bytes, or do more work on each.',
    new Set(working.map(({ queue }) => queue)).size === 1 &&
      'A second queue may overlap transfers with kernels.',
  ];
  return options.filter(Boolean).join(' ');
}
