import type { Event, Queue, Releasable } from '../../../native-bridge';
import { allocateTrace } from '../../../shared/trace/columns';
import type { Command, Trace } from '../../../shared/trace/model';
import type { Runtime } from '../runtime';

/** Times are collected this many events at a time, with as many left in flight meanwhile. */
const BATCH = 1024;

/** A place in the job that enqueues commands. */
export interface Site {
  readonly command: Omit<Command, 'type'>;
  /** Its index in the trace's commands, once an event has told its type. */
  index?: number;
}

interface Pending {
  readonly site: Site;
  readonly event: Event;
  /** Stand-ins from the host's clock: when it was flushed, and when the wait ended. */
  readonly hostTimes?: readonly [bigint, bigint];
}

/** Owns the events of a run, and turns them into pieces of a trace as they complete. */
export class Recorder implements Releasable {
  readonly queue: Queue;
  private readonly clock: Trace['clock'];
  private readonly pending: Pending[] = [];
  private described = 0;
  private origin: bigint | undefined;

  constructor(
    runtime: Runtime,
    private readonly onEvents: (events: Trace) => void,
  ) {
    this.queue = runtime.queue;
    this.clock = runtime.clock;
  }

  site(command: Omit<Command, 'type' | 'queue'>): Site {
    return { command: { ...command, queue: 'default' } };
  }

  record(site: Site, event: Event): void {
    this.pending.push({ site, event, hostTimes: this.timeOnHost() });
    if (this.pending.length < 2 * BATCH) return;
    this.queue.flush();
    this.pending[BATCH - 1]!.event.wait();
    this.collect(BATCH);
  }

  /** Waits for every command so far. */
  drain(): void {
    this.queue.finish();
    this.collect(this.pending.length);
  }

  /** After a failure too, it keeps what did complete. No command is left using the run's memory. */
  release(): void {
    try {
      this.drain();
    } catch {
      // The failure that ended the run is the one to report, and it costs the worker anyway.
    }
  }

  private timeOnHost(): Pending['hostTimes'] {
    if (this.clock === 'device') return undefined;
    const start = process.hrtime.bigint();
    this.queue.finish();
    return [start, process.hrtime.bigint()];
  }

  private collect(count: number): void {
    if (!count) return;
    const commands: Command[] = [];
    const piece = allocateTrace(count, commands, this.clock);
    this.pending.splice(0, count).forEach(({ site, event, hostTimes }, i) => {
      if (site.index === undefined) {
        site.index = this.described++;
        commands.push({ type: event.commandType, ...site.command });
      }
      const { queued, submit, start, end } = hostTimes
        ? { queued: hostTimes[0], submit: hostTimes[0], start: hostTimes[0], end: hostTimes[1] }
        : event.times();
      event.release();
      // Subtract first: Oclgrind's timestamps are beyond what a double holds exactly.
      const origin = (this.origin ??= queued);
      piece.command[i] = site.index;
      piece.queued[i] = Number(queued - origin);
      piece.submit[i] = Number(submit - origin);
      piece.start[i] = Number(start - origin);
      piece.end[i] = Number(end - origin);
    });
    this.onEvents(piece);
  }
}
