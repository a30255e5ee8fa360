import * as z from 'zod';
import type { Place, TextEdit } from '../problem';
import { jobRequestSchema, type Report } from '../task';
import type { Position } from '../text/position';

/** A question about the name at a place of a job's program. */
export const navigateRequestSchema = jobRequestSchema.extend({
  question: z.enum(['definition', 'references', 'hover', 'rename']),
  at: z.strictObject({
    file: z.string().min(1),
    line: z.number().int().positive(),
    column: z.number().int().positive(),
  }),
  /** For `rename`. Without it, the answer only says whether the name can be changed. */
  newName: z.string().optional(),
});
export type NavigateRequest = z.infer<typeof navigateRequestSchema>;

export interface Hover {
  /** With its typedefs and macros resolved. More than one where a macro's uses differ. */
  readonly types: readonly string[];
  /** What the macro becomes there. */
  readonly expansion?: string;
}

export interface Renaming {
  readonly edits: readonly TextEdit[];
  /** The job's new text, if it has the name too. */
  readonly job?: string;
  /** Where the old name stays, and may need the user's hand. */
  readonly notes: readonly string[];
}

/** It is empty where the program has no name at the place. */
export interface NavigateReport extends Report {
  readonly name?: string;
  /** Where that name stands. */
  readonly place?: Place;
  /** Its definitions or its references. */
  readonly places?: readonly Place[];
  readonly hover?: Hover;
  readonly renaming?: Renaming;
}

export interface InactiveReport extends Report {
  /** What `#if`s leave out of the files that the compiler reads. */
  readonly inactive: readonly { file: string; start: Position; end: Position }[];
}
