// What the rewritten program and the worker that launches it agree on.
import type { LaunchNote } from '../findings/model';

/** The words of the table that every launch is given. The probes' own follow, and then the regions. */
export const LAUNCH_WORDS = [
  'number',
  /** The local size: as the job gives it, or 0; and as the kernel found it. */
  ...['given_x', 'given_y', 'given_z', 'found_x', 'found_y', 'found_z'],
  /** How many work-groups can hold a slot at once. */
  'slots',
  /** In a simulator: how many work-items have reached the kernel's end. */
  'finished',
];

/** A slot is what one running work-group shares, in 32-bit words of global memory. */
export const SLOT = { owner: 0, spare: 1, votes: 2, words: 32 };

/** A region's `id` is one of these, or says which variable or parameter it is. */
export const REGION = { null: 0, unknown: 1, unchecked: 2, first: 3 };

/** The flags of a sampler, as Clang's header has them. */
export const SAMPLER = { normalized: 1, addressing: 0xe, clamp: 4, nearest: 0x10, linear: 0x20 };

/**
 * The log of reports, in 32-bit words: a head, a tally for each key, and then the entries. An entry
 * is 64-bit words: the key with the launch's number, the work-item, and the values.
 */
export const LOG = {
  entries: 0,
  /** Set to end the launch. */
  abort: 1,
  /** Entries made because a work-item with a lower number came later. */
  replaced: 2,
  /** Where the entries begin. */
  start: 3,
  head: 4,
  tallyWords: 4,
  values: 6,
  entryWords: 8,
  mostReplaced: 4096,
  mostCounted: 1_000_000,
};

/** Defined as `X, Y, Z`, it makes the compiler fit the kernels to that work-group. */
export const GROUP_MACRO = 'CLWB_GROUP';

/** Memory, an image or a sampler that a kernel has from its start. */
export interface GivenRegion {
  /** The place of a kernel's argument. Absent for a `__local` variable. */
  readonly argument?: number;
  /** Of a `__local` variable. */
  readonly bytes?: number;
}

export interface KernelPlan {
  /** Its name in the rewritten program. */
  readonly name: string;
  readonly regions: readonly GivenRegion[];
  /** Each of its work-groups takes a slot. */
  readonly grouped: boolean;
}

/** All that a worker needs to launch a rewritten program. */
export interface ProgramPlan {
  readonly text: string;
  readonly options: readonly string[];
  /** By the job's names for them. */
  readonly kernels: Readonly<Record<string, KernelPlan>>;
  /** The probes' buffers, which follow a kernel's own arguments, the table, the slots and the log. */
  readonly buffers: readonly string[];
  readonly launchWords: readonly string[];
  readonly regionWords: readonly string[];
}

export interface JobPlan {
  readonly programs: readonly ProgramPlan[];
  /** How many things they can report. */
  readonly keys: number;
}

/** The first report under one key: that of the lowest work-item, in the first launch to make one. */
export interface Report {
  readonly key: number;
  /** From 1. */
  readonly launch: number;
  /** The work-group's number times its size, plus the work-item's number in it. */
  readonly item: number;
  /** In decimal. */
  readonly values: readonly string[];
  readonly count: number;
}

/** What the probes have reported so far, with the launches that it is about. */
export interface Reports {
  readonly reports: readonly Report[];
  readonly launches: Readonly<Record<number, LaunchNote>>;
}
