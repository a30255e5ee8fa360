import { formatCount } from '../../../../shared/format';
import { LIMITS } from '../../../../shared/limits';
import { fail } from '../../../../shared/problem';
import {
  allocateTrace,
  joinTraces,
  eventsBetween,
  setPass,
} from '../../../../shared/trace/columns';
import type { Recording } from '../../../../shared/trace/file';
import type { Command, Trace } from '../../../../shared/trace/model';

/** An event of Chrome's trace event format, none of whose fields can be relied on. */
export interface ChromeEvent {
  readonly ph?: unknown;
  readonly name?: unknown;
  readonly cat?: unknown;
  readonly id?: unknown;
  readonly pid?: unknown;
  readonly tid?: unknown;
  /** In microseconds. */
  readonly ts?: unknown;
  readonly dur?: unknown;
  readonly args?: Readonly<Record<string, unknown>> | null;
}

/** Makes a trace of one program's events. */
export interface Importer {
  /** False for an event that should have been drawn, and can't be. */
  add(event: ChromeEvent): boolean;
  finish(): Recording;
}

/** A hundred days. Beyond it, a double no longer holds each nanosecond. */
export const MOST_NS = 2 ** 53;

/** `NaN` for what is no number. Some programs write their times as text. */
export const numberOf = (value: unknown): number =>
  typeof value === 'number' ? value : typeof value === 'string' && value ? Number(value) : NaN;

const PIECE = 2 ** 16;

/** Gathers events into columns. */
export class TraceBuilder {
  readonly commands: Command[] = [];
  length = 0;
  private readonly pieces: (Trace & { passes: Uint32Array[] })[] = [];

  constructor(private readonly most: number = LIMITS.traceCommands) {}

  add(command: number, queued: number, submit: number, start: number, end: number): void {
    if (this.length === this.most) {
      fail('input', `it has more than ${formatCount(this.most)} events, the limit`);
    }
    const i = this.length++ % PIECE;
    if (i === 0) this.pieces.push({ ...allocateTrace(PIECE), passes: [] });
    const piece = this.pieces.at(-1)!;
    piece.command[i] = command;
    piece.queued[i] = queued;
    piece.submit[i] = submit;
    piece.start[i] = start;
    piece.end[i] = end;
  }

  /** For the event that was added last. */
  setPass(pass: readonly number[]): void {
    setPass(this.pieces.at(-1)!.passes, PIECE, (this.length - 1) % PIECE, pass);
  }

  finish(clock: Trace['clock'] = 'device'): Trace {
    const { commands, length } = this;
    return { ...eventsBetween(joinTraces(this.pieces.splice(0)), 0, length), commands, clock };
  }
}
