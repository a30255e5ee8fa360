import * as z from 'zod';
import { jobRequestSchema, type Report } from '../task';
import type { FileDiff } from './diff';

/** What can be compared between two versions once they are built. */
export const BUILT_ASPECTS = ['assembly', 'profile'] as const;
export type BuiltAspect = (typeof BUILT_ASPECTS)[number];

const id = z.int().positive();

/** Both versions are built anew on the request's device. With no `before`, the present text is. */
export const versionsRequestSchema = jobRequestSchema.extend({
  of: z.enum(BUILT_ASPECTS),
  before: id.optional(),
  after: id,
});
export type VersionsRequest = z.infer<typeof versionsRequestSchema>;

/** A figure that the two versions differ in. It is empty where one of them lacks it. */
export interface ChangedFigure {
  /** What it is a figure of. */
  readonly group: string;
  readonly label: string;
  readonly before: string;
  readonly after: string;
}

export interface VersionsReport extends Report {
  readonly figures: readonly ChangedFigure[];
  /** Their `path` is a source's, or a title. */
  readonly changes: readonly FileDiff[];
  /** What the diff leaves out, or that nothing differs. A sentence each. */
  readonly notes: readonly string[];
}
