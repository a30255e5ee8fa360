import { formatShape } from '../../../../shared/format';
import { passOf, waitsOf } from '../../../../shared/trace/columns';
import { kindOf } from '../../../../shared/trace/events';
import type { Recording } from '../../../../shared/trace/file';
import { extentOf } from '../../../../shared/trace/layout';
import type { Command, Trace } from '../../../../shared/trace/model';
import { inOrderOfStart, splitBy, stack } from '../../../../shared/trace/series';
import { finished } from '../../../../shared/trace/slices';
import { DEVICE_PID, HEADER_NAME, HOST_PID, TRACE_VERSION, type Header } from './header';

/** Up to this many commands, each has what only other viewers need: that triples the file. */
const MOST_DETAILED = 100_000;
const MOST_LANES = 1024;

/** All in ASCII: one arrow in a label makes a whole chunk much slower to decode and parse. */
const json = (value: unknown): string =>
  JSON.stringify(value).replace(
    /[^ -~]/g,
    (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

const metadata = (name: string, pid: number, tid: number, args: object) =>
  json({ ph: 'M', name, pid, tid, args });

function detailsOf({ type, bytes, global, local, args }: Command): string {
  const sizes = global && {
    global: formatShape(global),
    local: local ? formatShape(local) : 'auto',
  };
  return `,${json({ type, bytes, ...sizes, arguments: args }).slice(1, -1)}`;
}

/** The events of the device or of the host, as one process. */
class Process {
  /** Perfetto drops events that overlap on a thread, so a queue has a thread for each overlap. */
  private readonly threads: string[] = [];
  private readonly threadOf: Uint32Array;

  constructor(
    private readonly trace: Trace,
    private readonly pid: number,
    private readonly shift: number,
    /** Perfetto tells threads apart by their number alone. */
    readonly firstThread: number,
  ) {
    this.threadOf = new Uint32Array(trace.command.length);
    const ordered = finished(inOrderOfStart(trace));
    for (const [queue, events] of finished(splitBy(trace, ordered, ({ queue }) => queue)))
      finished(stack(events, trace.start, trace.end, MOST_LANES)).forEach((lane, i) => {
        for (const event of lane) this.threadOf[event] = this.nextThread;
        this.threads.push(i ? `${queue} (${i + 1})` : queue);
      });
  }

  get nextThread(): number {
    return this.firstThread + this.threads.length;
  }

  private place(event: number, time: number): string {
    return `"pid":${this.pid},"tid":${this.threadOf[event]},"ts":${(time + this.shift) / 1000}`;
  }

  *lines(name: string, detailed: boolean): Generator<string> {
    const { trace, pid, firstThread } = this;
    yield metadata('process_name', pid, 0, { name });
    for (const [i, name] of this.threads.entries())
      yield metadata('thread_name', pid, firstThread + i, { name });

    const names = trace.commands.map(
      (c) => `"name":${json(c.untimed ? `${c.label} (untimed)` : c.label)},"cat":"${kindOf(c)}"`,
    );
    const details = trace.commands.map((command) => (detailed ? detailsOf(command) : ''));
    const { queued, submit, start, end } = trace;
    for (let i = 0; i < start.length; i++) {
      const command = trace.command[i]!;
      const after = trace.waits && waitsOf(trace, i);
      const links = after ? `,"id":${i}${after.length ? `,"after":[${after}]` : ''}` : '';
      const waits =
        pid === HOST_PID
          ? ''
          : `,"queued_ns":${submit[i]! - queued[i]!},"submitted_ns":${start[i]! - submit[i]!}`;
      const pass = trace.passes?.[0]![i] ? `,"pass":[${passOf(trace, i)}]` : '';
      const args = `"command":${command}${waits}${links}${pass}${details[command]}`;
      const duration = Math.max(0, end[i]! - start[i]!) / 1000;
      yield `{"ph":"X",${names[command]},${this.place(i, start[i]!)},"dur":${duration},"args":{${args}}}`;
      if (detailed) yield* this.extras(i, after ?? []);
    }
  }

  /** The waits before a command as slices of their own, and an arrow from each that it awaited. */
  private *extras(event: number, after: readonly number[]): Generator<string> {
    const { queued, submit, start } = this.trace;
    for (const [name, from, to] of [
      ['Queued', queued[event]!, submit[event]!],
      ['Submitted', submit[event]!, start[event]!],
    ] as const) {
      if (to <= from) continue;
      const slice = `"name":"${name}","cat":"${name.toLowerCase()}","id":${event}`;
      const { label } = this.trace.commands[this.trace.command[event]!]!;
      yield `{"ph":"b",${slice},${this.place(event, from)},"args":${json({ label })}}`;
      yield `{"ph":"e",${slice},${this.place(event, to)}}`;
    }
    for (const awaited of after) {
      const flow = `"name":"after","cat":"dependency","id":${event * MOST_DETAILED + awaited}`;
      yield `{"ph":"s",${flow},${this.place(awaited, start[awaited]!)}}`;
      yield `{"ph":"f","bp":"e",${flow},${this.place(event, start[event]!)}}`;
    }
  }
}

/** Chrome's trace event format, one event a line. */
export function* chromeTraceText({ trace, ...origin }: Recording): Generator<string> {
  const { host, clock, clockScale, clockErrors, commands } = trace;
  const shift = -Math.min(
    0,
    ...[trace, host ?? trace].map((part) => finished(extentOf(part)).from),
  );
  const header: Header = {
    version: TRACE_VERSION,
    ...origin,
    clock,
    clockScale,
    shift,
    clockErrors: clockErrors && [...clockErrors],
    commands: [...commands],
    hostCommands: [...(host?.commands ?? [])],
  };
  yield `{"displayTimeUnit":"ns","traceEvents":[\n${metadata(HEADER_NAME, DEVICE_PID, 0, header)}`;

  const detailed = trace.command.length <= MOST_DETAILED;
  const device = new Process(trace, DEVICE_PID, shift, DEVICE_PID + 1);
  const title = `${origin.device ?? 'Device'}${clock === 'host' ? " (timed by the host's clock)" : ''}`;
  if (host)
    for (const line of new Process(host, HOST_PID, shift, device.nextThread).lines('Host', false))
      yield `,\n${line}`;
  for (const line of device.lines(title, detailed)) yield `,\n${line}`;
  yield '\n]}\n';
}
