import type { Problem } from '../../shared/problem';

/** The worker's file descriptor for messages. Drivers write to 1 and 2, and 0 is its lifeline. */
export const MESSAGE_FD = 3;

/**
 * The worker writes this to its standard output and error before each reply. Separate pipes keep
 * no common order, so only then is it certain that all of a call's output has arrived.
 */
export const FENCE = Buffer.from('\0\x01clwb\x02\0');

/** Names the one driver library that a worker is to load. */
export const DRIVER_VARIABLE = 'CLWB_DRIVER';

/** A worker takes one call at a time, so calls need no ids. */
export interface Call {
  readonly method: string;
  readonly params: unknown;
}

export type Reply = ({ readonly result: unknown } | { readonly problems: readonly Problem[] }) & {
  readonly type: 'reply';
  /** The driver can't be trusted after this call, so the worker must be replaced. */
  readonly poisoned: boolean;
};

export type WorkerMessage = Reply | { readonly type: 'progress'; readonly progress: unknown };

export type OutputStream = 'stdout' | 'stderr';

export interface Exit {
  readonly type: 'exit';
  readonly signal: string | null;
  readonly code: number | null;
  /** Why the worker could not be started or reached, where that is the cause. */
  readonly problem?: Problem;
}

/** Everything that a worker does, in order. `exit` comes once, and last. */
export type LinkEvent =
  | WorkerMessage
  | Exit
  | { readonly type: 'output'; readonly stream: OutputStream; readonly bytes: Uint8Array };
