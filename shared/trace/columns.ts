import { isLaunch } from '../opencl/command-types';
import { search } from '../search';
import type { Command, Trace } from './model';
import { durationAt } from './untimed';

export const TIME_COLUMNS = ['queued', 'submit', 'start', 'end'] as const;

export type TraceEvent = ReturnType<typeof eventAt>;

export function allocateTrace(
  length: number,
  commands: readonly Command[] = [],
  clock: Trace['clock'] = 'device',
): Trace {
  return {
    commands,
    clock,
    command: new Uint32Array(length),
    queued: new Float64Array(length),
    submit: new Float64Array(length),
    start: new Float64Array(length),
    end: new Float64Array(length),
  };
}

/** Joins the pieces that a run sends as it goes. Each piece lists only its new commands. */
export function joinTraces(pieces: readonly Trace[]): Trace {
  const trace = allocateTrace(
    pieces.reduce((sum, piece) => sum + piece.command.length, 0),
    pieces.flatMap((piece) => piece.commands),
    pieces[0]?.clock,
  );
  let offset = 0;
  for (const piece of pieces) {
    trace.command.set(piece.command, offset);
    for (const column of TIME_COLUMNS) trace[column].set(piece[column], offset);
    offset += piece.command.length;
  }
  const waits = new Uint32Array(pieces.reduce((sum, piece) => sum + (piece.waits?.length ?? 0), 0));
  offset = 0;
  for (const piece of pieces) {
    waits.set(piece.waits ?? [], offset);
    offset += piece.waits?.length ?? 0;
  }
  const hosts = pieces.flatMap((piece) => piece.host ?? []);
  const clockScale = pieces[0]?.clockScale;
  return {
    ...trace,
    ...(clockScale && { clockScale }),
    ...(waits.length > 0 && { waits }),
    ...(hosts.length > 0 && { host: joinTraces(hosts) }),
  };
}

/** The columns are views of the trace's own. */
export function eventsBetween(trace: Trace, from: number, to: number): Trace {
  const part = { ...trace, command: trace.command.subarray(from, to) };
  for (const column of TIME_COLUMNS) part[column] = trace[column].subarray(from, to);
  return part;
}

/** The events that an event waited for. The pairs are sorted by the one that waits. */
export function waitsOf({ waits = new Uint32Array() }: Trace, index: number): number[] {
  let low = search(0, waits.length / 2, (i) => waits[2 * i]! >= index);
  const awaited = [];
  for (; waits[2 * low] === index; low++) awaited.push(waits[2 * low + 1]!);
  return awaited;
}

export const commandAt = (trace: Trace, index: number): Command =>
  trace.commands[trace.command[index]!]!;

/** One event as `--json` prints it. `after` has the indices of the events that it waited for. */
export function eventAt(trace: Trace, index: number) {
  const { type, label, queue, bytes, global, local, work, untimed } = commandAt(trace, index);
  const after = trace.waits && waitsOf(trace, index);
  return {
    type,
    label,
    queued: trace.queued[index]!,
    submit: trace.submit[index]!,
    start: trace.start[index]!,
    end: trace.end[index]!,
    queue,
    bytes,
    global,
    local,
    ...(work && { work }),
    ...(untimed && { untimed }),
    ...(after?.length ? { after } : {}),
  };
}

export const eventsOf = (trace: Trace): TraceEvent[] =>
  Array.from(trace.command, (_, i) => eventAt(trace, i));

export interface CommandTotal {
  readonly type: string;
  readonly label: string;
  count: number;
  /** `NaN` if any of them is untimed. */
  ns: number;
  bytes: number;
}

/** Running time and bytes, summed by command type and label, in order of first appearance. */
export function totalsOf(trace: Trace): CommandTotal[] {
  const groups = new Map<string, CommandTotal>();
  const totals = trace.commands.map(({ type, label }) => {
    const key = `${type} ${label}`;
    if (!groups.has(key)) groups.set(key, { type, label, count: 0, ns: 0, bytes: 0 });
    return groups.get(key)!;
  });
  trace.command.forEach((command, i) => {
    const total = totals[command]!;
    total.count++;
    total.ns += durationAt(trace, i);
    total.bytes += trace.commands[command]!.bytes ?? 0;
  });
  return [...groups.values()].filter((total) => total.count > 0);
}

/** The running time of all a trace's kernels. Nothing if none ran, and `NaN` if one is untimed. */
export function kernelTimeOf(trace: Trace): number | undefined {
  const launches = totalsOf(trace).filter(isLaunch);
  return launches.length ? launches.reduce((sum, { ns }) => sum + ns, 0) : undefined;
}
