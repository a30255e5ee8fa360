import { allocateTrace } from '../shared/trace/columns';
import { layingOut, type TraceLayout } from '../shared/trace/layout';
import type { Command, Trace } from '../shared/trace/model';
import { finished } from '../shared/trace/slices';

type Made = Partial<Command> &
  Record<'start' | 'end', number> &
  Partial<Record<'queued' | 'submit', number>> & { readonly after?: readonly number[] };

/** A trace of launches of `k` on one queue, but for what each event says otherwise. */
export function traceOf(events: readonly Made[]): Trace {
  const known = new Map<string, number>();
  const commands: Command[] = [];
  const trace = allocateTrace(events.length, commands);
  const waits: number[] = [];
  events.forEach(({ start, end, submit = start, queued = submit, after = [], ...rest }, i) => {
    const command = { type: 'CL_COMMAND_NDRANGE_KERNEL', label: 'k', queue: 'default', ...rest };
    const key = JSON.stringify(command);
    if (!known.has(key)) known.set(key, commands.push(command) - 1);
    trace.command[i] = known.get(key)!;
    [trace.queued[i], trace.submit[i], trace.start[i], trace.end[i]] = [queued, submit, start, end];
    for (const awaited of after) waits.push(i, awaited);
  });
  return waits.length ? { ...trace, waits: Uint32Array.from(waits) } : trace;
}

export function layOut(trace: Trace): TraceLayout {
  return finished(layingOut(trace));
}
