import {
  checkCLError,
  OpenCLError,
  type Event,
  type EventTimes,
  type Queue,
  type Releasable,
  type UserEvent,
} from '../../../native-bridge';
import { DEFAULT_QUEUE } from '../../../shared/job/schema';
import type { JobPath } from '../../../shared/problem';
import { allocateTrace, setPass } from '../../../shared/trace/columns';
import { HOST_TYPES, type Command, type Trace } from '../../../shared/trace/model';
import { nap } from '../nap';
import type { Runtime } from '../runtime';
import { HostLog, type WaitTarget } from './host-log';
import type { JobQueues } from './queues';
import { Stamps } from './stamps';

/** Times are collected this many events at a time, with as many left in flight meanwhile. */
const BATCH = 1024;
/** A live recorder sends what has completed about this often. */
const LIVE_MS = 100;
/** While it enqueues, it reads the time only once in so many commands. */
const LOOK_EVERY = 8;
/** A nap between two looks at the device is this share of the wait so far, within these bounds. */
const NAP = { share: 1 / 8, leastMs: 0.1, mostMs: 10 };

export const RECORDING_LABEL = 'Record the run';

/** A place in the job that enqueues commands. */
export interface CommandSite {
  readonly command: Omit<Command, 'type'>;
  /** Its index in the trace's commands, once an event has told its type. */
  index?: number;
  /** The same, for those of its events that the driver gave no times. */
  untimedIndex?: number;
}

/** One command of the run. */
export interface RecordedEvent {
  readonly site: CommandSite;
  readonly event: Event;
  /** Its index in the trace. */
  readonly index: number;
  readonly after: readonly number[] | undefined;
  readonly pass: readonly number[];
  /** Taken by the host, where the driver has none. */
  times: EventTimes | undefined;
  /** The recorder and the steps that still need the event. */
  holders: number;
}

export function hold(recorded: RecordedEvent): RecordedEvent {
  recorded.holders++;
  return recorded;
}

export function letGo(recorded: RecordedEvent): void {
  if (--recorded.holders === 0) recorded.event.release();
}

const napAfter = (waitedMs: number) =>
  nap(Math.min(NAP.mostMs, Math.max(NAP.leastMs, waitedMs * NAP.share)));

const spanning = (start: bigint, end: bigint) => ({ queued: start, submit: start, start, end });

/** Owns the events of a run, and turns them into pieces of a trace as they complete. */
export class Recorder implements Releasable {
  /** The job's default queue. */
  readonly queue: Queue;
  /** Someone is watching: slow commands are sent as they complete, and the host's spans too. */
  live = false;
  /** Called when the host is about to wait for every command, with no user event open. */
  beforeFinish: (() => void) | undefined;
  /** Of each loop that the job is in now, outermost first. */
  pass: readonly number[] = [];
  private readonly host = new HostLog();
  /** A span of the host's is open, and takes in whatever else is done. */
  private inSpan = false;
  private sentAt = performance.now();
  private readonly clock: Trace['clock'];
  private readonly pending: RecordedEvent[] = [];
  /** The user events not yet completed. While there is one, the recorder must not wait. */
  private readonly gates = new Map<RecordedEvent, () => bigint>();
  /** Those that the host has yet to time. */
  private readonly forHost: RecordedEvent[] = [];
  /** Held until the next command, so that its step can still use it, whatever has been sent. */
  private newest: RecordedEvent | undefined;
  /** Commands complete in the order in which they were recorded. */
  private ordered: boolean;
  private recorded = 0;
  private described = 0;
  private readonly stamps: Stamps;

  constructor(
    private readonly runtime: Runtime,
    private readonly queues: JobQueues,
    private readonly onEvents: (events: Trace) => void,
  ) {
    this.queue = queues.get(DEFAULT_QUEUE);
    this.clock = runtime.clock;
    this.stamps = new Stamps(runtime.timeSource.clockScale);
    this.ordered = queues.sequential;
  }

  /** Whether a wait for the device might never end. */
  get gated(): boolean {
    return this.gates.size > 0;
  }

  /** When commands were last seen to complete, on `performance.now()`. */
  get heardAt(): number {
    return this.sentAt;
  }

  /** The number of commands that have been sent. */
  get sent(): number {
    return this.recorded - this.pending.length;
  }

  /** Waits for the run's first `count` commands, and sends them. */
  reach(count: number): void {
    this.follow(count - this.sent);
    if (count > this.sent) this.awaitRange(0, count - this.sent);
    this.collect(count - this.sent);
  }

  site(command: Omit<Command, 'type' | 'queue'>, queue = DEFAULT_QUEUE): CommandSite {
    return { command: { ...command, queue } };
  }

  /** To be called just before a command is enqueued, to align the host's clock with the device's. */
  enqueuing(): void {
    if (this.live) this.host.calling();
  }

  /** `after` holds the indices of the events in its wait list. */
  record(site: CommandSite, event: Event, after?: readonly number[]): RecordedEvent {
    if (this.newest) letGo(this.newest);
    const recorded = (this.newest = hold(this.add(site, event, after)));
    if (this.clock === 'host') this.forHost.push(recorded);
    this.keepUp();
    return recorded;
  }

  /** Creates a user event. Drivers don't time those, so `now` reads the trace's clock. */
  open(site: CommandSite, now: () => bigint): RecordedEvent {
    const gate = this.add(site, this.runtime.context.createUserEvent());
    gate.times = spanning(now(), 0n);
    this.gates.set(gate, now);
    this.ordered = false;
    return gate;
  }

  complete(gate: RecordedEvent): void {
    gate.times = spanning(gate.times!.start, this.gates.get(gate)!());
    this.gates.delete(gate);
    (gate.event as UserEvent).complete();
    this.keepUp();
  }

  /** Waits for every command so far. */
  drain(): void {
    if (!this.pending.length) return this.queues.finish();
    this.waiting('clFinish', true, () => {
      if (this.live && !this.gated) this.follow(this.pending.length);
      this.queues.finish();
    });
    this.collect(this.pending.length);
  }

  /** Puts the time that `wait` blocks for on the host's track. */
  waiting<Result>(label: string, awaited: WaitTarget, wait: () => Result, path?: JobPath): Result {
    if (!this.live) return wait();
    const finishing = awaited === true && !this.gated;
    const result = this.inHostSpan({ type: HOST_TYPES.wait, label, path }, awaited, () => {
      if (finishing) this.beforeFinish?.();
      return wait();
    });
    if (finishing && this.overdue) this.collect(this.pending.length);
    return result;
  }

  /** Puts the time that `work` takes on the host's track. */
  working<Result>(label: string, work: () => Result, path?: JobPath): Result {
    return this.inHostSpan({ type: HOST_TYPES.work, label, path }, [], work);
  }

  /** The same for work from `from` on `performance.now()` until now, outside the job's steps. */
  worked(label: string, from: number): void {
    this.host.add({ type: HOST_TYPES.work, label }, from, []);
    if (this.recorded && !this.pending.length)
      this.onEvents(this.host.attach(allocateTrace(0, [], this.clock)));
  }

  /** After a failure too, it keeps what did complete. No command is left using the run's memory. */
  release(): void {
    try {
      for (const gate of this.gates.keys()) this.complete(gate);
      this.drain();
      if (this.newest) letGo(this.newest);
    } catch {
      // The failure that ended the run is the one to report, and it costs the worker anyway.
    }
  }

  private inHostSpan<Result>(span: Omit<Command, 'queue'>, awaited: WaitTarget, act: () => Result) {
    if (!this.live || this.inSpan) return act();
    const from = performance.now();
    this.inSpan = true;
    try {
      const result = act();
      this.host.add(span, from, awaited);
      return result;
    } finally {
      this.inSpan = false;
    }
  }

  private add(site: CommandSite, event: Event, after?: readonly number[]): RecordedEvent {
    if (this.live) this.host.returned();
    const [index, { pass }] = [this.recorded++, this];
    const recorded = { site, event, index, after, pass, times: undefined, holders: 1 };
    this.pending.push(recorded);
    return recorded;
  }

  private keepUp(): void {
    if (this.gated) return;
    const look = this.forHost.length > 0 || this.recorded % LOOK_EVERY === 0;
    if (this.forHost.length) this.timeOnHost();
    // A driver with a full queue blocks in the enqueue, long before a batch is due.
    if (look && this.live && this.overdue) this.collect(this.completed(0, this.pending.length));
    while (this.pending.length >= 2 * BATCH) {
      this.queues.flush();
      this.waiting('clWaitForEvents', [this.pending[BATCH - 1]!.index], () => {
        if (this.live) this.follow(BATCH - 1);
        this.awaitRange(0, this.pending.length - BATCH);
      });
      this.collect(this.pending.length - BATCH);
    }
  }

  private get overdue(): boolean {
    return performance.now() - this.sentAt > LIVE_MS;
  }

  private awaitRange(from: number, to: number): void {
    const first = this.ordered ? to - 1 : from;
    for (let i = to - 1; i >= first; i--) this.pending[i]!.event.wait();
  }

  /** The number of leading commands that are complete, known to lie between `from` and `to`. */
  private completed(from: number, to: number): number {
    while (from < to) {
      const probe = this.ordered ? (from + to) >>> 1 : from;
      const { status } = this.pending[probe]!.event;
      checkCLError(Math.min(0, status), 'clWaitForEvents');
      if (status) to = probe;
      else from = probe + 1;
    }
    return from;
  }

  /**
   * Sends the first `count` commands as they complete, until only the caller's own wait is left.
   * It blocks only with nothing unsent, so what ran before a long or endless kernel is seen.
   */
  private follow(count: number): void {
    const began = performance.now();
    if (count > 1) this.queues.flush();
    try {
      for (let done = 0; count > 1 && (done = this.completed(done, count)) < count;) {
        if (!done) {
          this.pending[0]!.event.wait();
        } else if (this.overdue) {
          this.collect(done);
          [count, done] = [count - done, 0];
        } else if (this.runtime.device.simulator) {
          // Oclgrind works only inside a wait.
          this.pending[done]!.event.wait();
        } else {
          napAfter(performance.now() - began);
        }
      }
    } catch (error) {
      // The caller's own wait follows, and the driver's answer to that names the cause.
      if (!(error instanceof OpenCLError)) throw error;
    }
  }

  private timeOnHost(): void {
    let start = process.hrtime.bigint();
    this.queues.flush();
    for (const recorded of this.forHost.splice(0)) {
      recorded.event.wait();
      recorded.times = spanning(start, (start = process.hrtime.bigint()));
    }
  }

  private collect(count: number): void {
    if (count) this.working(RECORDING_LABEL, () => this.send(count));
  }

  private send(count: number): void {
    const passes: Uint32Array[] = [];
    const commands: Command[] = [];
    const waits: number[] = [];
    const piece = { ...allocateTrace(count, commands), ...this.runtime.timeSource };
    const { stamps } = this;
    const { row } = stamps;
    this.pending.splice(0, count).forEach((recorded, i) => {
      const { site, event, index, after, pass, times } = recorded;
      const timed = stamps.read(event, times);
      let described = timed ? site.index : site.untimedIndex;
      if (described === undefined) {
        described = site[timed ? 'index' : 'untimedIndex'] = this.described++;
        commands.push({
          type: event.commandType,
          ...site.command,
          ...(!timed && { untimed: true }),
        });
      }
      letGo(recorded);
      if (after) for (const awaited of after) waits.push(index, awaited);
      setPass(passes, count, i, pass);
      piece.command[i] = described;
      piece.queued[i] = row[0]!;
      piece.submit[i] = row[1]!;
      piece.start[i] = row[2]!;
      piece.end[i] = row[3]!;
    });
    const whole = {
      ...piece,
      ...(waits.length > 0 && { waits: Uint32Array.from(waits) }),
      ...(passes.length > 0 && { passes }),
    };
    this.onEvents(this.live ? this.host.attach(whole) : whole);
    this.sentAt = performance.now();
  }
}
