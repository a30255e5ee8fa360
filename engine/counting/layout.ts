// What the counting probe, the worker that replays its trace, and the tasks agree on.
import type { JobPath } from '../../shared/problem';
import type { Sample } from '../../shared/profile/model';
import type { AddressSpace } from '../clang/tree';

/**
 * An event is one work-item's pass over a site, in 32-bit words: its number among those sampled with
 * the region's id above it, the site with the bytes above it, the path, and the offset in the region.
 * The first event's place holds the number of events.
 */
export const EVENT = { words: 4, itemBits: 20, siteBits: 16 };

/**
 * Marks say which bytes of a buffer were touched: a word for each `bytes` of them, for reads and for
 * writes, by the even and by the odd work-groups of the sample. Of a large buffer only one stretch in
 * every 2^`thinning` has marks.
 */
export const MARKS = { bytes: 32, words: 4 };

/** What the replay must know of a site that accesses memory. */
export interface AccessPlan {
  readonly mode: 'read' | 'write' | 'update';
  /** The most bytes that one instruction moves for a work-item. */
  readonly width: number;
}

/** Of one program. A site is a stretch of code that runs as one, or an access. */
export interface SitePlan {
  readonly kernels: readonly string[];
  /** Those whose work-groups wait for each other or share work out, so that all must run. */
  readonly entangled: readonly string[];
  readonly sites: readonly (AccessPlan | null)[];
  /** By a region's id. */
  readonly spaces: Readonly<Record<number, AddressSpace>>;
}

/** The sums that the replay makes for each site. A request is one pass of a warp. */
export const SUMS = [
  'executions',
  'requests',
  // In global memory. `fresh` sectors are those that the work-group has not touched before.
  'globalBytes',
  'sectors',
  'idealSectors',
  'freshSectors',
  // Passes through the first cache or local memory: all, the fewest possible, and those of conflicts.
  'passes',
  'idealPasses',
  'conflicts',
  'localBytes',
  // Atomic operations that wait for another lane's, and those on the busiest line of global memory.
  'collisions',
  'busiest',
] as const;
export type Sums = Record<(typeof SUMS)[number], number>;

export interface SiteTally extends Sums {
  /** The id of a region that it touches. */
  region?: number;
  /** Of an access that wastes: the bytes between neighbouring lanes, if mostly the same. */
  stride?: number;
}

/** What a launch touches of the memory behind one argument. */
export interface Footprint {
  readonly argument: string;
  /** Reads and writes count apart. */
  bytes: number;
  /** The same in whole stretches of `MARKS.bytes`. */
  wholeBytes: number;
}

/** The mean of one step's launches. */
export interface StepTally {
  readonly kernel: string;
  /** Of its row in Bench. */
  readonly name: string;
  /** Of the row's first step. */
  readonly path: JobPath;
  readonly sample: Sample;
  readonly groups: number;
  readonly local: readonly number[];
  /** The job gives none, so it was chosen for the count. */
  readonly localChosen: boolean;
  /** Of one work-group. */
  readonly localMemory: number;
  readonly sites: readonly SiteTally[];
  readonly footprints: readonly Footprint[];
  /** The size of each image, and of one of its pixels, by argument. */
  readonly images: Readonly<Record<string, { readonly bytes: number; readonly pixel: number }>>;
}

export const noSums = (): Sums => Object.fromEntries(SUMS.map((key) => [key, 0])) as Sums;

export function addSums(to: Sums, from: Sums, factor: number): void {
  for (const key of SUMS) to[key] += from[key] * factor;
}
