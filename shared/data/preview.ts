import * as z from 'zod';
import type { Problem } from '../problem';
import type { ClType } from '../types/model';
import type { DataFormat } from './formats';

/** How much of a file a preview shows. */
export const SHOWN = { rows: 50, columns: 64, characters: 200, lines: 12, pixels: 240 };

export const previewRequestSchema = z.strictObject({
  /** The job's file, and its text with the changes that are being tried. */
  file: z.string().min(1),
  text: z.string(),
  /** Of the object in the job that names the data file. */
  path: z.array(z.union([z.string(), z.int()])).readonly(),
  /** The buffer's name, and its element if a build has told that. */
  buffer: z.string(),
  type: z.custom<ClType>((type) => typeof type === 'object').optional(),
});
export type PreviewRequest = z.infer<typeof previewRequestSchema>;

export const trialRequestSchema = previewRequestSchema.required({ type: true }).extend({
  shape: z.array(z.int().positive()).readonly(),
});
export type TrialRequest = z.infer<typeof trialRequestSchema>;

export interface ColumnUse {
  /** From 1. */
  readonly column: number;
  /** The part of a vector or a struct that it fills. */
  readonly field?: string;
}

/** The top left corner of a table or an array. Every cell is text. */
export interface Grid {
  /** A title for each of the columns shown. Empty where the file has no name. */
  readonly titles: readonly string[];
  /** How many columns there are. */
  readonly width: number;
  /** `at` is a table's line, from 1, or an array's index, from 0. */
  readonly rows: readonly { readonly at: number; readonly cells: readonly string[] }[];
}

export interface ShownLine {
  /** Unknown for the last lines of a file that was not read to its end. */
  readonly number?: number;
  readonly text: string;
}

/** What the reader makes of the beginning of a file. */
export interface DataSample {
  readonly format: DataFormat;
  readonly bytes: number;
  /** The format that its contents show, which its name may not. */
  readonly shownFormat?: DataFormat;
  readonly grid?: Grid;
  /** Its columns or fields, where "columns" can choose among them: how a job best names each. */
  readonly choices?: readonly (string | number)[];
  readonly uses?: readonly ColumnUse[];
  /** The first lines of a text that has no grid. */
  readonly lines?: readonly ShownLine[];
  readonly table?: {
    readonly separator: string;
    /** Absent where no number in the first rows shows one. */
    readonly decimal?: string;
    /** The last of the lines above the rows, and how many of those there are. */
    readonly above: readonly (ShownLine & { readonly header: boolean })[];
    readonly aboveCount: number;
    readonly footer: readonly ShownLine[];
  };
  /** Such as `3 × 4 of float`, where the file's header says it. */
  readonly holds?: string;
  /** The arrays of an archive or a matrix, and the one that is read. */
  readonly members?: readonly string[];
  readonly member?: string;
  /** RGBA, 8 bits a channel. */
  readonly thumbnail?: {
    readonly width: number;
    readonly height: number;
    readonly data: Uint8Array;
  };
}

/** What came of reading a whole file as a run does. */
export interface Trial {
  readonly problems: readonly Problem[];
  readonly uses?: readonly ColumnUse[];
  /** The buffer's first elements, unless the file was refused. */
  readonly elements?: Grid;
}
