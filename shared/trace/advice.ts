import { formatDuration } from '../format';
import { isLaunch } from '../opencl/command-types';
import { commandAt } from './columns';
import { kindOf } from './events';
import { isAdded, type IdleCause } from './idle';
import { COPYING_LABEL, HOST_TYPES, type Command, type Trace } from './model';
import { timeOf, type Tally } from './tallies';

// What to do about a finding depends on what the program does already.

const fetches = (command: Command) => ['read', 'map'].includes(kindOf(command));

/** Whether the program's own code does something of a kind between its first launch and its last. */
function betweenLaunches(trace: Trace, within: Trace, wanted: (command: Command) => boolean) {
  const launched = trace.commands.map(isLaunch);
  let [first, last] = [Infinity, -Infinity];
  trace.command.forEach((command, i) => {
    if (!launched[command]) return;
    [first, last] = [Math.min(first, trace.queued[i]!), Math.max(last, trace.queued[i]!)];
  });
  const matching = within.commands.map(wanted);
  return within.command.some(
    (command, i) => matching[command] && within.queued[i]! >= first && within.queued[i]! < last,
  );
}

function waitsBetweenLaunches(trace: Trace): boolean {
  // In a job's trace, a wait that no step asked for is the recorder's.
  const ofJob = !!commandAt(trace, 0).path;
  const waits = (span: Command) => kindOf(span) === 'wait' && (!ofJob || !!span.path);
  return (
    betweenLaunches(trace, trace, fetches) ||
    (!!trace.host && betweenLaunches(trace, trace.host, waits))
  );
}

const IDLE_ADVICE: Record<IdleCause, (trace: Trace) => string> = {
  added: () =>
    "is around the upload and the download that the workbench adds, and is not the job's doing. Bench times the kernels alone.",
  host: (trace) =>
    waitsBetweenLaunches(trace)
      ? 'passed before the next command was enqueued. The host waits for the device, or reads from it, between launches: do that less often.'
      : 'passed before the next command was enqueued: the host was slower than the device. Give each command more work.',
  gate: () => 'was spent waiting for a user event. Complete it sooner.',
  driver: () =>
    'passed with the next command enqueued, so the driver or other work on the machine held it up. If it stays on a quiet machine, use fewer and larger commands.',
};

/** The length of the host's `wanted` spans that end after the first command, and before the last. */
function hostTimeAmongCommands({ host, queued, end }: Trace, wanted: (span: Command) => boolean) {
  if (!host) return 0;
  const [first, last] = [
    queued.reduce((a, b) => Math.min(a, b)),
    end.reduce((a, b) => Math.max(a, b)),
  ];
  const matching = host.commands.map(wanted);
  return host.command.reduce((sum, command, i) => {
    const counts = matching[command] && host.end[i]! > first && host.start[i]! < last;
    return counts ? sum + host.end[i]! - host.start[i]! : sum;
  }, 0);
}

/** Speaks of the largest cause. */
export function idleAdvice(trace: Trace, causes: Record<IdleCause, number>): string {
  const all = Object.keys(causes) as IdleCause[];
  const cause = all.reduce((a, b) => (causes[b] > causes[a] ? b : a));
  const building = hostTimeAmongCommands(trace, ({ type }) => type === HOST_TYPES.build);
  if (cause === 'host' && building > causes.host / 2)
    return `The host spent ${formatDuration(building)} building programs between commands. Build them earlier or on another thread, or keep their binaries.`;
  if (hostTimeAmongCommands(trace, ({ label }) => label === COPYING_LABEL) > causes[cause] / 4)
    return "Much of that may be Capture's doing, which held up the application to copy buffers. Capture with no data to see the application's own gaps.";
  return `${formatDuration(causes[cause])} of it ${IDLE_ADVICE[cause](trace)}`;
}

export function transferAdvice(trace: Trace, transfers: readonly Tally[]): string {
  const added = timeOf(transfers.filter(({ command }) => isAdded(command)));
  if (added > timeOf(transfers) / 2)
    return 'Most of that is the upload before the steps and the download after them, which a program that keeps its data on the device pays once. Bench times the kernels alone.';
  const working = trace.commands.filter((command) => kindOf(command) !== 'sync');
  const options = [
    betweenLaunches(trace, trace, fetches) &&
      'Keep on the device what the host need not see between launches.',
    'Move fewer bytes, or do more work on each.',
    new Set(working.map(({ queue }) => queue)).size === 1 &&
      'A second queue may overlap transfers with kernels.',
  ];
  return options.filter(Boolean).join(' ');
}
