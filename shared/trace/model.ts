import type { JobPath } from '../problem';
import type { TimeSource } from './clock';

/** The `queue` of a user event, which is on none. No queue's name can have a space. */
export const HOST_TRACK = 'user events';

/** The `type` of each kind of span in a trace's `host`. */
export const HOST_TYPES = { build: 'Build', wait: 'Wait', work: 'Host work' } as const;
/** The `label` of the spans in which Capture held up an application. */
export const COPYING_LABEL = 'Capture copies buffers';
/** The `label` of the spans in which a run works out its steps and hands them to the driver. */
export const ENQUEUE_LABEL = 'Enqueue';
export const HOST_THREAD = 'Host';

/** What all the events of one step have in common, so that a million passes describe it once. */
export interface Command {
  /** As the driver reports it: `CL_COMMAND_NDRANGE_KERNEL`. */
  readonly type: string;
  /** The kernel's or the buffer's name. */
  readonly label: string;
  readonly queue: string;
  /** Set where a trace may have several devices. */
  readonly device?: string;
  /** The host's thread that enqueued it, where there may be several. */
  readonly thread?: string;
  readonly bytes?: number;
  readonly global?: readonly number[];
  readonly local?: readonly number[];
  /** The step or buffer of the job that it came from. */
  readonly path?: JobPath;
  /** A launch's arguments by name, as the job writes them. */
  readonly args?: Readonly<Record<string, string>>;
  /** What the job says that one launch moves and computes. */
  readonly work?: { readonly bytes?: number; readonly flops?: number };
  /** What the driver would like a work-group's size to be a multiple of. */
  readonly preferredMultiple?: number;
  /** The driver gave these events no times. Those in the columns only keep them in order. */
  readonly untimed?: boolean;
}

export interface ClockError {
  readonly from: number;
  readonly ns: number;
}

/** The events of a run, as columns. Times are nanoseconds from the run's first event. */
export interface Trace extends TimeSource {
  readonly commands: readonly Command[];
  /** For each event, its index in `commands`. */
  readonly command: Uint32Array;
  readonly queued: Float64Array;
  readonly submit: Float64Array;
  readonly start: Float64Array;
  readonly end: Float64Array;
  /** What `after` asked for, as pairs of event indices: one that waits, then the one it waits for. */
  readonly waits?: Uint32Array;
  /** A column for each depth of `repeat`, outermost first: an event's pass plus 1, or 0 outside. */
  readonly passes?: readonly Uint32Array[];
  /** How far the host's spans may be from their true place. Each holds until the next, by time. */
  readonly clockErrors?: readonly ClockError[];
  /** What the host did meanwhile, on the same axis. A span's `queue` is its thread. */
  readonly host?: Trace;
}
