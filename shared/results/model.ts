import * as z from 'zod';
import type { ImageFormat } from '../image-format';
import type { ClType } from '../types/model';

/** A buffer as a run left it. Its contents stay in the worker, and are asked for by the page. */
export interface BufferInfo {
  readonly name: string;
  readonly type: ClType;
  readonly shape: readonly number[];
  /** In elements. */
  readonly length: number;
  /** Whether some step could write to it. */
  readonly output: boolean;
  /** The job gives it contents of its own before the run. */
  readonly initialised?: boolean;
  /** It changes only through a buffer of another type that shares its memory, so that is the one to judge. */
  readonly recast?: boolean;
  /** Present if it is an image. */
  readonly image?: ImageFormat;
  /** Whether the result also keeps what the job expected of it. */
  readonly hasExpected?: boolean;
}

/** Whether what it held before the run means anything. */
export const isInput = ({ output, initialised }: BufferInfo): boolean => !output || !!initialised;

export const MAX_PAGE_ELEMENTS = 65536;

export const stageSchema = z.enum(['input', 'expected']);

export const bufferRefSchema = z.strictObject({
  resultId: z.string(),
  buffer: z.string(),
  /** Its contents before the run, or those that the job expects, in place of what the run left. */
  stage: stageSchema.optional(),
});
export type BufferRef = z.infer<typeof bufferRefSchema>;

export const pageRequestSchema = bufferRefSchema.extend({
  start: z.int().min(0),
  count: z.int().min(0).max(MAX_PAGE_ELEMENTS),
});
export type PageRequest = z.infer<typeof pageRequestSchema>;

export interface Page {
  readonly start: number;
  /** Whole elements in the device's layout; fewer than asked for at the buffer's end. */
  readonly bytes: Uint8Array;
}

export const RESULTS_GONE =
  'These results are gone: later runs replaced them, or the worker that held them ended. Run again.';
