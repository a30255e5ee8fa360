import * as z from 'zod';
import { deviceNoteSchema } from '../bench/baseline';
import { comparisonSchema } from '../bench/comparison';
import { measurementSchema } from '../bench/model';
import { LIMITS } from '../limits';
import type { Problem } from '../problem';

export const HISTORY_VERSION = 1;

/** `kept` is no run: it holds the text that a restore replaced. */
export const ENTRY_KINDS = ['run', 'bench', 'sweep', 'kept'] as const;
export type EntryKind = (typeof ENTRY_KINDS)[number];

/** What the user says of an entry. One that has either is never pushed out by newer ones. */
export const labelSchema = z.object({
  name: z.string().max(LIMITS.historyNameLength).optional(),
  note: z.string().max(LIMITS.historyNoteLength).optional(),
});
export type Label = z.infer<typeof labelSchema>;

export const entrySchema = z.object({
  /** Counts up from 1 within a job. */
  id: z.int().positive(),
  kind: z.enum(ENTRY_KINDS),
  time: z.iso.datetime(),
  device: deviceNoteSchema
    .extend({
      host: z.string().optional(),
      types: z.array(z.enum(['gpu', 'cpu', 'accelerator', 'custom'])).readonly(),
    })
    .optional(),
  /** What the command line changed, in its own words: `--set N=8`. */
  overrides: z.array(z.string()),
  /** Equal for entries whose files have equal texts. */
  digest: z.string(),
  /** The job's params, with the overrides. Older entries have them only in `measurement`. */
  params: z.record(z.string(), z.number()).optional(),
  /** The first error. */
  failure: z.string().optional(),
  /** Of a run: the time in its kernels. */
  kernelNs: z.number().optional(),
  measurement: measurementSchema.optional(),
  /** The earlier entry that ran again in turns with this one, and what that showed. */
  against: z.object({ entry: z.int().positive(), comparison: comparisonSchema }).optional(),
  sweep: z
    .object({
      param: z.string(),
      points: z.array(z.object({ value: z.number(), medianNs: z.number().optional() })),
    })
    .optional(),
});
export type Entry = z.infer<typeof entrySchema> & Label;

/** The texts of a job, its sources and their headers, by path. */
export type Version = Readonly<Record<string, string>>;

export interface History {
  /** Newest first. */
  readonly entries: readonly Entry[];
  /** The id of the baseline. */
  readonly pinned?: number;
  /** A warning for each entry that can't be read. */
  readonly problems: readonly Problem[];
}

export interface Restoration {
  /** The files that differ from the present ones, by absolute path. */
  readonly files: Version;
  /** The entry that holds the texts they replace. Absent if nothing differs. */
  readonly keptIn?: number;
}
