import { allocateTrace } from '../../../shared/trace/columns';
import { type Command, HOST_THREAD, type Trace } from '../../../shared/trace/model';

/** What a wait was for: every command so far, those of one queue, or these by index. */
export type WaitTarget = true | string | readonly number[];

interface Span {
  readonly command: Omit<Command, 'queue'>;
  /** In nanoseconds, on the host's clock. */
  readonly from: number;
  readonly to: number;
  /** How many commands had been enqueued by then. */
  readonly enqueued: number;
  readonly awaited: WaitTarget;
}

/** How fast two clocks may part. Ordinary crystals stay within half of this. */
const DRIFT = 200e-6;

/**
 * Puts the host's spans on the device's clock, which OpenCL 1.2 gives no way to read.
 * A wait began after the last command was queued and ended after its commands did. Each such fact
 * is a lower bound on the offset between the clocks, and the highest is used: so a span is never
 * early for what it followed, nor late for what followed it.
 */
export class HostLog {
  private readonly spans: Span[] = [];
  private readonly described = new Map<string, number>();
  private readonly queueOf: string[] = [];
  /** The latest end on each queue, among the first `scanned` commands. */
  private readonly ends = new Map<string, number>();
  private scanned = 0;
  /** The last two pieces, newest first, each with the index of its first command. */
  private recent: { piece: Trace; first: number }[] = [];
  private seen = 0;
  private known = { offset: -Infinity, at: 0 };
  private lastEnd = -Infinity;

  /** The span runs from `fromMs`, on `performance.now()`, until now. */
  add(command: Span['command'], fromMs: number, enqueued: number, awaited: WaitTarget): void {
    const to = performance.now() * 1e6;
    this.spans.push({ command, from: fromMs * 1e6, to, enqueued, awaited });
  }

  /** Gives the run's next piece the spans that can be placed by now. */
  attach(piece: Trace): Trace {
    for (const { queue } of piece.commands) this.queueOf.push(queue);
    this.recent = [{ piece, first: this.seen }, ...this.recent.slice(0, 1)];
    this.seen += piece.command.length;
    const ready = this.spans.filter(({ enqueued }) => enqueued <= this.seen);
    const offsets = ready.map((span) => this.offsetOf(span));
    this.scanTo(this.seen);
    // What came before the first command has no bound of its own.
    const first = offsets.find(Number.isFinite);
    if (first === undefined) return piece;

    const commands: Command[] = [];
    const host = allocateTrace(ready.length, commands, piece.clock);
    this.spans.splice(0, ready.length).forEach(({ command, from, to, enqueued }, i) => {
      const key = `${command.label} ${command.path}`;
      if (!this.described.has(key)) {
        this.described.set(key, this.described.size);
        commands.push({ ...command, queue: HOST_THREAD });
      }
      const offset = enqueued ? offsets[i]! : Math.min(first, -to);
      const start = Math.max(this.lastEnd, Math.round(from + offset));
      host.command[i] = this.described.get(key)!;
      host.queued[i] = host.submit[i] = host.start[i] = start;
      host.end[i] = this.lastEnd = Math.max(start, Math.round(to + offset));
    });
    return { ...piece, host };
  }

  private offsetOf({ from, to, enqueued, awaited }: Span): number {
    this.scanTo(enqueued);
    const ends =
      awaited === true
        ? [...this.ends.values()]
        : typeof awaited === 'string'
          ? [this.ends.get(awaited) ?? -Infinity]
          : awaited.map((index) => this.timeOf('end', index));
    const offset = Math.max(
      this.known.offset - DRIFT * (to - this.known.at),
      this.queuedAt(enqueued - 1) - from,
      ...ends.map((end) => end - to),
    );
    this.known = { offset, at: to };
    return offset;
  }

  /** Where a driver doesn't tell, the trace has the start in its place, which bounds nothing. */
  private queuedAt(index: number): number {
    const queued = this.timeOf('queued', index);
    const told = this.recent[0]!.piece.clock === 'host' || queued < this.timeOf('start', index);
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
