import { formatDuration, plural } from '../format';
import { commandKind } from '../opencl/command-types';
import type { Trace } from './model';

/** An event's running time. `NaN` if the driver gave it none, so that no sum takes it for 0. */
export const durationAt = ({ commands, command, start, end }: Trace, index: number): number =>
  commands[command[index]!]!.untimed ? NaN : end[index]! - start[index]!;

export const formatRunningTime = (ns: number): string =>
  Number.isNaN(ns) ? 'untimed' : formatDuration(ns);

/** Some of the device's work has no times, so nothing can be said of where the time went. */
export const hasUntimedWork = ({ commands }: Trace): boolean =>
  commands.some(({ untimed, type }) => untimed && commandKind(type) !== 'sync');

export function untimedNote(trace: Trace): string | false {
  const { commands, command } = trace;
  if (!commands.some(({ untimed }) => untimed)) return false;
  const count = command.reduce((sum, index) => sum + (commands[index]!.untimed ? 1 : 0), 0);
  const findings = hasUntimedWork(trace) ? ', and there are no findings' : '';
  return `The driver gave no times for ${plural(count, 'command')}. An untimed command is placed after the one before it${findings}.`;
}
