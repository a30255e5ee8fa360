import { isLaunch } from '../opencl/command-types';
import { search } from '../search';
import type { Command, Trace } from './model';
import { finished, type Pausable } from './slices';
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

/** The host's spans wait for nothing, so one column serves as three. */
const allocateSpans: typeof allocateTrace = (length, commands, clock) => {
  const [start, end] = [new Float64Array(length), new Float64Array(length)];
  const command = new Uint32Array(length);
  return {
    ...allocateTrace(0, commands, clock),
    command,
    queued: start,
    submit: start,
    start,
    end,
  };
};

/** Joins the pieces that a run sends as it goes. Each piece lists only its new commands. */
export function* joining(pieces: readonly Trace[], allocate = allocateTrace): Pausable<Trace> {
  const total = (size: (piece: Trace) => number) => pieces.reduce((sum, p) => sum + size(p), 0);
  const length = total(({ command }) => command.length);
  const commands = pieces.flatMap((piece) => piece.commands);
  const trace = allocate(length, commands, pieces[0]?.clock);
  const waits = new Uint32Array(total((piece) => piece.waits?.length ?? 0));
  const passes: Uint32Array[] = [];
  let [offset, waited] = [0, 0];
  for (const piece of pieces) {
    trace.command.set(piece.command, offset);
    for (const column of TIME_COLUMNS) trace[column].set(piece[column], offset);
    piece.passes?.forEach((column, i) =>
      (passes[i] ??= new Uint32Array(length)).set(column, offset),
    );
    waits.set(piece.waits ?? [], waited);
    offset += piece.command.length;
    waited += piece.waits?.length ?? 0;
    yield piece.command.length;
  }
  const hosts = pieces.flatMap((piece) => piece.host ?? []);
  const clockErrors = pieces.flatMap((piece) => piece.clockErrors ?? []);
  const clockScale = pieces[0]?.clockScale;
  return {
    ...trace,
    ...(clockScale && { clockScale }),
    ...(waits.length > 0 && { waits }),
    ...(passes.length > 0 && { passes }),
    ...(clockErrors.length > 0 && { clockErrors }),
    ...(hosts.length > 0 && { host: yield* joining(hosts, allocateSpans) }),
  };
}

export const joinTraces = (pieces: readonly Trace[]): Trace => finished(joining(pieces));

/** The columns are views of the trace's own. */
export function eventsBetween(trace: Trace, from: number, to: number): Trace {
  const part = { ...trace, command: trace.command.subarray(from, to) };
  for (const column of TIME_COLUMNS) part[column] = trace[column].subarray(from, to);
  if (trace.passes) part.passes = trace.passes.map((column) => column.subarray(from, to));
  return part;
}

/** The pass of each `repeat` around an event, outermost first. They count from 0, as `as` does. */
export const passOf = ({ passes = [] }: Trace, index: number): number[] =>
  passes.map((column) => column[index]! - 1).filter((pass) => pass >= 0);

/** Gives the event at `index` its passes, and `columns` any that it lacks. */
export function setPass(
  columns: Uint32Array[],
  length: number,
  index: number,
  pass: readonly number[],
) {
  for (let depth = 0; depth < pass.length; depth++)
    (columns[depth] ??= new Uint32Array(length))[index] = pass[depth]! + 1;
}

/** `blur`, or `blur #2:5` in pass 5 of a loop, within pass 2 of another. */
export function nameAt(trace: Trace, index: number): string {
  const [{ label }, pass] = [commandAt(trace, index), passOf(trace, index)];
  return pass.length ? `${label} #${pass.join(':')}` : label;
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
  const pass = trace.passes && passOf(trace, index);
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
    ...(pass?.length ? { pass } : {}),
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
