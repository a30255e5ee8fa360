import type { Command, Trace } from './model';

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

/** With the most time first. */
export function talliesOf({ commands, command, start, end }: Trace): Tally[] {
  const tallies = new Array<Tally | undefined>(commands.length);
  for (let i = 0; i < command.length; i++) {
    const index = command[i]!;
    const tally = (tallies[index] ??= { command: commands[index]!, first: i, count: 0, ns: 0 });
    tally.count++;
    tally.ns += end[i]! - start[i]!;
  }
  return tallies.filter((tally) => !!tally).sort((a, b) => b.ns - a.ns);
}
