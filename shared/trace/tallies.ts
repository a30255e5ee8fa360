import { formatPercent } from '../format';
import type { Command, Trace } from './model';
import { inSlices, type Pausable } from './slices';

/** All the events of one of a trace's commands. */
export interface Tally {
  readonly command: Command;
  readonly first: number;
  count: number;
  ns: number;
}

export const timeOf = (tallies: readonly Tally[]) => tallies.reduce((sum, { ns }) => sum + ns, 0);

export const countOf = (tallies: readonly Tally[]) =>
  tallies.reduce((sum, { count }) => sum + count, 0);

export const formatTimeShare = (ns: number, total: number): string =>
  ns < total / 1000 ? '<0.1%' : formatPercent(ns / (total || 1));

/** With the most time first. */
export function* talliesOf({ commands, command, start, end }: Trace): Pausable<Tally[]> {
  const tallies = new Array<Tally | undefined>(commands.length);
  yield* inSlices(command.length, (from, to) => {
    for (let i = from; i < to; i++) {
      const index = command[i]!;
      const tally = (tallies[index] ??= { command: commands[index]!, first: i, count: 0, ns: 0 });
      tally.count++;
      tally.ns += end[i]! - start[i]!;
    }
  });
  return tallies.filter((tally) => !!tally).sort((a, b) => b.ns - a.ns);
}
