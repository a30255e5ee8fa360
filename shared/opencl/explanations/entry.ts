import type { ErrorName } from '../error-codes';

/** A sentence that holds for every call, or one that holds for the calls a pattern matches. */
export type Cause = string | readonly [calls: RegExp, text: string];

export interface Entry {
  readonly meaning: string;
  readonly causes: readonly Cause[];
  readonly advice: readonly string[];
}

export type Entries = Partial<Record<ErrorName, Entry>>;

export const LAUNCH = /NDRangeKernel|EnqueueTask/;

/** The calls that wait, and so report a fault of the commands before them. */
export const WAIT = /Finish|WaitForEvents|EnqueueRead|EnqueueMap/;

/** A GPU's reset and a kernel's bad access have the same codes. */
export const WATCHDOG: Cause = [
  WAIT,
  "If it came after seconds, the system's watchdog may have ended a long kernel on a GPU that drives a display.",
];

/** The entry for a handle that the driver does not recognise. */
export const badHandle = (noun: string, creator: string, ...causes: Cause[]): Entry => ({
  meaning: `The ${noun} is not one that the driver knows.`,
  causes: [
    ...causes,
    `The handle is null because ${creator} failed and its status went unchecked.`,
    `The ${noun} was released once more than it was retained.`,
  ],
  advice: [`Check the status of ${creator}, and pair each release with a create or a retain.`],
});
