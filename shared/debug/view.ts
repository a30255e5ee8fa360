// What the window asks of a record, and what it gets. Neither grows with the record.
import * as z from 'zod';
import {
  breakpointSchema,
  expressionSchema,
  positionSchema,
  workItemSchema,
  type Position,
  type SourceLine,
} from './model';

export const STEP_KINDS = ['continue', 'over', 'into', 'out'] as const;

const back = z.boolean().optional();

const moveSchema = z.union([
  z.strictObject({ kind: z.enum(STEP_KINDS), back }),
  z.strictObject({ kind: z.literal('line'), back, to: breakpointSchema }),
  z.strictObject({ kind: z.literal('stop'), stop: z.int().min(0) }),
  /** To the same place in another work-item. */
  z.strictObject({ kind: z.literal('item'), id: workItemSchema }),
  /** To the line that set a value. */
  z.strictObject({ kind: z.literal('origin'), expression: expressionSchema }),
  /** To a place that another recording gave. */
  z.strictObject({ kind: z.literal('mark'), mark: z.array(z.number()).max(1024) }),
]);
export type Move = z.infer<typeof moveSchema>;

const momentSchema = z.strictObject({
  recordId: z.string(),
  at: positionSchema,
  /** From 0, the innermost. */
  frame: z.int().min(0),
});

export const valueQuerySchema = momentSchema.extend({ expression: expressionSchema });
export type ValueQuery = z.infer<typeof valueQuerySchema>;

export const viewQuerySchema = momentSchema.extend({
  move: moveSchema.optional(),
  breakpoints: z.array(breakpointSchema),
  watches: z.array(expressionSchema),
  /** The rows that are open, by their expressions, with the first part of each that shows. */
  open: z.record(z.string(), z.int().min(0)),
  /** To evaluate for every work-item. Empty asks only which of them reach the line. */
  across: expressionSchema.optional(),
});
export type ViewQuery = z.infer<typeof viewQuerySchema>;

/** How many parts of an open row show at once. */
export const PARTS_SHOWN = 32;

export interface Row {
  readonly name: string;
  readonly expression: string;
  readonly type?: string;
  readonly text: string;
  /** `text` says why there is no value. */
  readonly lacking?: 'unset' | 'error';
  /** Why the value may not be what the kernel would read. */
  readonly doubt?: string;
  /** It lies in a variable or in memory, so some line may have set it. */
  readonly stored?: boolean;
  /** It differs from what it was at the stop before. */
  readonly changed?: boolean;
  /** How many parts it has. */
  readonly count?: number;
  readonly parts?: readonly Row[];
}

export interface GroupCell {
  readonly id: readonly number[];
  /** `cut`: its record ends too early to tell. */
  readonly state: 'here' | 'elsewhere' | 'cut';
  readonly text?: string;
  readonly number?: number;
}

export interface BreakpointState {
  /** How often the work-item arrives there, whatever the condition. Absent if it never could. */
  readonly arrivals?: number;
  readonly problem?: string;
}

export interface DebugView {
  readonly at: Position;
  readonly frame: number;
  readonly id: readonly number[];
  /** How many stops the work-item has. */
  readonly stops: number;
  /** Names this place in any recording of the same source. */
  readonly mark: readonly number[];
  /** What the move met with. */
  readonly said?: string;
  /** What goes wrong on this line. */
  readonly fault?: string;
  /** The work-item that was asked for is not in this record, or not up to this place. */
  readonly needsRecording?: boolean;
  /** The innermost first. */
  readonly frames: readonly (SourceLine & { readonly name: string })[];
  /** The first and the last line of the function on show. */
  readonly lines: readonly [number, number];
  readonly variables: readonly Row[];
  readonly watches: readonly Row[];
  /** For the ends of lines. */
  readonly inline: readonly (SourceLine & { readonly text: string })[];
  /** In the query's order. */
  readonly breakpoints: readonly BreakpointState[];
  readonly group?: { readonly cells: readonly GroupCell[]; readonly problem?: string };
}
