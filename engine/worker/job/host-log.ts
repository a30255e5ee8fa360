import { allocateTrace } from '../../../shared/trace/columns';
import {
  type Command,
  ENQUEUE_LABEL,
  HOST_THREAD,
  HOST_TYPES,
  type Trace,
} from '../../../shared/trace/model';

/** What a wait was for: every command so far, those of one queue, or these by index. */
export type WaitTarget = true | string | readonly number[];

interface Span {
  readonly command: Omit<Command, 'queue'>;
  /** In nanoseconds, on the host's clock. */
  readonly from: number;
  readonly to: number;
  /** How many commands had been enqueued by then. */
  readonly enqueued: number;
  /** When the last of those had been, at the latest. */
  readonly enqueuedBy: number;
  readonly awaited: WaitTarget;
}

/** The call to enqueue a command began at `at`, so the driver's stamp can't be before that. */
interface Call {
  readonly index: number;
  readonly at: number;
}

const ENQUEUE = { type: HOST_TYPES.work, label: ENQUEUE_LABEL };
const now = () => performance.now() * 1e6;

/** How fast two clocks may part. Ordinary crystals stay within half of this. */
const DRIFT = 200e-6;

/**
 * Puts the host's spans on the device's clock, which OpenCL 1.2 gives no way to read.
 * A wait began after the last command was queued and ended after its commands did. Each such fact
 * is a lower bound on the offset between the clocks, and the highest is used: so a span is never
 * early for what it followed, nor late for what followed it. The calls give upper bounds, and the
 * distance between the two is the error.
 */
export class HostLog {
  private readonly spans: Span[] = [];
  private readonly calls: Call[] = [];
  /** When the last span ended, and the last command since then was enqueued. */
  private spanEnded = 0;
  private enqueuedAt = 0;
  /** The commands so far, and those of them that a span has taken in. */
  private enqueued = 0;
  private covered = 0;
  private readonly described = new Map<string, number>();
  private readonly queueOf: string[] = [];
  /** The latest end on each queue, among the first `scanned` commands. */
  private readonly ends = new Map<string, number>();
  private scanned = 0;
  /** The last two pieces, newest first, each with the index of its first command. */
  private recent: { piece: Trace; first: number }[] = [];
  private seen = 0;
  private known = { offset: -Infinity, at: 0 };
  private ceiling = { offset: Infinity, at: 0 };
  private toldError = -1;
  private lastEnd = -Infinity;

  /** To be called just before a command is enqueued. */
  calling(): void {
    if (this.covered === this.enqueued) this.calls.push({ index: this.enqueued, at: now() });
  }

  /** To be called just after. Commands with no other span between them make one span. */
  returned(): void {
    this.enqueued++;
    this.enqueuedAt = now();
  }

  /** The span runs from `fromMs`, on `performance.now()`, until now. */
  add(command: Span['command'], fromMs: number, awaited: WaitTarget): void {
    const { enqueued, spanEnded, enqueuedAt } = this;
    const [from, to] = [fromMs * 1e6, now()];
    if (enqueued > this.covered) {
      const before = { from: spanEnded, to: from, enqueued, enqueuedBy: enqueuedAt };
      this.spans.push({ command: ENQUEUE, ...before, awaited: [] });
    }
    this.spans.push({ command, from, to, enqueued, enqueuedBy: from, awaited });
    [this.covered, this.spanEnded] = [enqueued, to];
  }

  /** Gives the run's next piece the spans that can be placed by now. */
  attach(piece: Trace): Trace {
    for (const { queue } of piece.commands) this.queueOf.push(queue);
    this.recent = [{ piece, first: this.seen }, ...this.recent.slice(0, 1)];
    this.seen += piece.command.length;
    const ready = this.spans.filter(({ enqueued }) => enqueued <= this.seen);
    const offsets = ready.map((span) => this.offsetOf(span));
    this.scanTo(this.seen);
    for (let i = ready.length - 2; i >= 0; i--)
      offsets[i] = Math.max(
        offsets[i]!,
        offsets[i + 1]! - DRIFT * (ready[i + 1]!.to - ready[i]!.to),
      );
    const error = this.errorOf(ready, offsets);
    if (!Number.isFinite(offsets[0])) return piece;

    const commands: Command[] = [];
    const host = allocateTrace(ready.length, commands, piece.clock);
    this.spans.splice(0, ready.length).forEach(({ command, from, to, enqueued }, i) => {
      const key = `${command.label} ${command.path}`;
      if (!this.described.has(key)) {
        this.described.set(key, this.described.size);
        commands.push({ ...command, queue: HOST_THREAD });
      }
      const offset = enqueued ? offsets[i]! : Math.min(offsets[i]!, -to);
      const start = Math.max(this.lastEnd, Math.round(from + offset));
      host.command[i] = this.described.get(key)!;
      host.queued[i] = host.submit[i] = host.start[i] = start;
      host.end[i] = this.lastEnd = Math.max(start, Math.round(to + offset));
    });
    // A smaller error is told only if it is much smaller, so that a long run has few of them.
    if (!Number.isFinite(error) || (error <= this.toldError && error >= this.toldError / 2))
      return { ...piece, host };
    this.toldError = error;
    return { ...piece, host, clockErrors: [{ from: host.start[0]!, ns: error }] };
  }

  /** The furthest that any of the spans may be from where `offsets` put them. */
  private errorOf(spans: readonly Span[], offsets: readonly number[]): number {
    const ceilingAt = (time: number) =>
      this.ceiling.offset + DRIFT * Math.abs(time - this.ceiling.at);
    const waiting = this.calls.findIndex(({ index }) => index >= this.seen);
    for (const { index, at } of this.calls.splice(0, waiting < 0 ? Infinity : waiting)) {
      const offset = this.timeOf('queued', index) - at;
      // An untimed command's times are only a place in the order.
      const timed = this.timeOf('end', index) > this.timeOf('queued', index);
      if (timed && offset < ceilingAt(at)) this.ceiling = { offset, at };
    }
    const errors = spans.map(({ to }, i) => Math.abs(ceilingAt(to) - offsets[i]!));
    return Math.ceil(errors.reduce((most, error) => Math.max(most, error), 0));
  }

  private offsetOf({ command, to, enqueued, enqueuedBy, awaited }: Span): number {
    this.scanTo(enqueued);
    const ends =
      awaited === true
        ? [...this.ends.values()]
        : typeof awaited === 'string'
          ? [this.ends.get(awaited) ?? -Infinity]
          : awaited.map((index) => this.timeOf('end', index));
    const offset = Math.max(
      this.known.offset - DRIFT * (to - this.known.at),
      this.queuedAt(enqueued - 1, command) - enqueuedBy,
      ...ends.map((end) => end - to),
    );
    this.known = { offset, at: to };
    return offset;
  }

  /** Where a driver doesn't tell, the trace has the start in its place, which bounds nothing. */
  private queuedAt(index: number, { type }: Span['command']): number {
    const queued = this.timeOf('queued', index);
    // The host times a command after its call has returned, and before any wait for it.
    const byHost = this.recent[0]!.piece.clock === 'host';
    const told = byHost ? type === HOST_TYPES.wait : queued < this.timeOf('start', index);
    return told ? queued : -Infinity;
  }

  private timeOf(column: 'queued' | 'start' | 'end', index: number): number {
    const held = this.recent.find(({ first }) => first <= index);
    return held?.piece[column][index - held.first] ?? -Infinity;
  }

  private scanTo(count: number): void {
    const { piece, first } = this.recent[0]!;
    for (; this.scanned < count; this.scanned++) {
      const queue = this.queueOf[piece.command[this.scanned - first]!]!;
      const end = piece.end[this.scanned - first]!;
      if (!(this.ends.get(queue)! >= end)) this.ends.set(queue, end);
    }
  }
}
