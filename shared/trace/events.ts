import { commandKind, type CommandKind } from '../opencl/command-types';
import { commandAt } from './columns';
import { HOST_TYPES, type Command, type Trace } from './model';
import type { TimeRange } from './viewport';

/** A command's index in its trace, or the complement (`~index`) of a span's index in the host's. */
export type EventId = number;

export const locate = (trace: Trace, id: EventId): [source: Trace, index: number] =>
  id < 0 ? [trace.host!, ~id] : [trace, id];

export const commandOf = (trace: Trace, id: EventId): Command => commandAt(...locate(trace, id));

export function runningTime(trace: Trace, id: EventId): TimeRange {
  const [source, index] = locate(trace, id);
  return { from: source.start[index]!, to: source.end[index]! };
}

/** The commands that waited for this one. */
export function dependentsOf({ waits = new Uint32Array() }: Trace, id: EventId): number[] {
  const dependents = [];
  for (let i = 0; i < waits.length; i += 2) if (waits[i + 1] === id) dependents.push(waits[i]!);
  return dependents;
}

export type EventKind = CommandKind | keyof typeof HOST_TYPES;

const HOST_KINDS = new Map<string, EventKind>(
  Object.entries(HOST_TYPES).map(([kind, type]) => [type, kind as EventKind]),
);

export const kindOf = ({ type }: Pick<Command, 'type'>): EventKind =>
  HOST_KINDS.get(type) ?? commandKind(type);
