import { LIMITS } from '../../../../shared/limits';
import { TIME_COLUMNS } from '../../../../shared/trace/columns';
import type { Recording } from '../../../../shared/trace/file';
import { extentOf } from '../../../../shared/trace/layout';
import type { Command, Trace } from '../../../../shared/trace/model';
import { finished } from '../../../../shared/trace/slices';
import { MOST_NS, numberOf, TraceBuilder, type ChromeEvent, type Importer } from './builder';
import * as intercept from './intercept';
import { Threads } from './threads';

const describeSpan = (label: string): Omit<Command, 'queue'> => ({ type: 'Span', label });

/** Events whose names say what they are. Each name is read once a track. */
class NamedEvents extends TraceBuilder {
  private readonly known = new Map<string, Map<string, number>>();

  commandFor(queue: string, name: string, describe: typeof describeSpan): number {
    if (!this.known.has(queue)) this.known.set(queue, new Map());
    const names = this.known.get(queue)!;
    if (!names.has(name)) names.set(name, this.commands.push({ ...describe(name), queue }) - 1);
    return names.get(name)!;
  }
}

/** Reads the Intercept Layer's events as OpenCL commands and calls, and any others as plain spans. */
export class ForeignImporter implements Importer {
  private readonly device = new NamedEvents();
  private readonly host = new NamedEvents(LIMITS.traceSpans);
  private readonly threads = new Threads();
  private intercepted = false;
  /** Times count from the first one, since those since 1970 have no room for nanoseconds. */
  private origin: number | undefined;
  private latest = 0;
  /** By thread or by id, the events that have begun and not ended. */
  private readonly begun = new Map<string, { event: ChromeEvent; start: number }[]>();
  /** By enqueue number, what is known of a command before it runs. */
  private readonly enqueued = new Map<unknown, { queued: number; submit?: number }>();

  add(given: ChromeEvent): boolean {
    // A thread that is named by its number is still a thread, and no kernel's track.
    const numbered = typeof given.tid === 'string' && Number.isFinite(numberOf(given.tid));
    const event = numbered ? { ...given, tid: Number(given.tid) } : given;
    const { ph, pid, tid, cat, id } = event;
    if (ph === 'M') {
      this.intercepted ||= event.name === intercept.INTERCEPT_MARK;
      this.threads.note(event);
    }
    if (ph !== 'X' && ph !== 'B' && ph !== 'E' && ph !== 'b' && ph !== 'e') return true;
    const ts = numberOf(event.ts);
    if (!Number.isFinite(ts)) return false;
    const time = Math.round((ts - (this.origin ??= ts)) * 1000);
    if (ph === 'X') return this.span(event, time, time + Math.round(numberOf(event.dur) * 1000));

    const key = JSON.stringify(ph === 'B' || ph === 'E' ? [pid, tid] : [pid, cat, id]);
    const stack = this.begun.get(key) ?? [];
    const ended = ph === 'E' || ph === 'e' ? stack.pop() : void stack.push({ event, start: time });
    if (stack.length) this.begun.set(key, stack);
    else this.begun.delete(key);
    if (time < MOST_NS) this.latest = Math.max(this.latest, time);
    return !ended || this.span(ended.event, ended.start, time);
  }

  private span(event: ChromeEvent, start: number, end: number): boolean {
    if (!(end >= start && start > -MOST_NS && end < MOST_NS)) return false;
    this.latest = Math.max(this.latest, end);
    const { tid, ph, cat } = event;
    const name = typeof event.name === 'string' ? event.name : '(no name)';
    const isThread = typeof tid === 'number' && intercept.queueNumberOf(tid) === undefined;
    const [bare, stage] = intercept.splitStage(name);
    const isCall = intercept.isCall(name);

    if (isThread && isCall && !stage) this.call(event, name, start, end);
    else if (this.intercepted ? stage || !isThread : stage || (isCall && !isThread))
      this.command(event, bare, stage, start, end);
    else {
      const track = this.threads.trackOf(event, ph === 'b' ? String(cat ?? name) : undefined);
      const events = this.intercepted ? this.host : this.device;
      events.add(events.commandFor(track, name, describeSpan), start, start, start, end);
    }
    return true;
  }

  private call(event: ChromeEvent, name: string, start: number, end: number): void {
    const id = event.args?.id;
    if (id !== undefined && name.startsWith('clEnqueue')) this.enqueued.set(id, { queued: start });
    const command = this.host.commandFor(this.threads.trackOf(event), name, intercept.describeCall);
    this.host.add(command, start, start, start, end);
  }

  private command(
    event: ChromeEvent,
    name: string,
    stage: string | undefined,
    start: number,
    end: number,
  ) {
    const { tid } = event;
    const id = event.args?.id ?? tid;
    const { queued = start, submit = start } = this.enqueued.get(id) ?? {};
    if (stage === 'Queued') return this.enqueued.set(id, { queued: start, submit: end });
    if (stage === 'Submitted') return this.enqueued.set(id, { queued, submit: start });
    this.enqueued.delete(id);
    const numberOfQueue = stage ? intercept.stagedQueueNumberOf : intercept.queueNumberOf;
    const queue = typeof tid === 'number' ? `Queue ${numberOfQueue(tid)}` : String(tid ?? 'Device');
    const track = this.threads.trackOf(event, queue);
    const command = this.device.commandFor(track, name, intercept.describeCommand);
    return this.device.add(command, Math.min(queued, start), Math.min(submit, start), start, end);
  }

  finish(): Recording {
    // What had not ended when the program did runs to the end of the trace.
    for (const stack of this.begun.values())
      for (const { event, start } of stack) this.span(event, start, Math.max(start, this.latest));
    const names = this.threads.trackNames();
    const [trace, host] = [this.device, this.host]
      .filter((events) => events.length)
      .map((events): Trace => {
        const commands = events.commands.map((c) => ({
          ...c,
          queue: names.get(c.queue)!,
          ...this.threads.deviceOf(c.queue),
        }));
        return { ...events.finish(), commands };
      });
    if (!trace) return { trace: this.device.finish() };
    const { from } = finished(extentOf(trace));
    for (const part of host ? [trace, host] : [trace])
      for (const times of TIME_COLUMNS.map((column) => part[column]))
        for (let i = 0; i < times.length; i++) times[i]! -= from;
    return { ...this.threads.origin, trace: host ? { ...trace, host } : trace };
  }
}
