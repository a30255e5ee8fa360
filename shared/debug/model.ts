import * as z from 'zod';
import { LIMITS } from '../limits';
import type { BufferInfo } from '../results/model';
import { jobRequestSchema, type InspectReport, type RunOutput } from '../task';

export const expressionSchema = z.string().max(LIMITS.expressionLength);
export const workItemSchema = z.array(z.int().min(0)).min(1).max(3);

export const breakpointSchema = z.strictObject({
  /** Absolute, or the end of a path. By default the file of the kernel. */
  file: z.string().optional(),
  line: z.int().min(1),
  condition: expressionSchema.optional(),
});
export type Breakpoint = z.infer<typeof breakpointSchema>;

/** One of the job's launches, or a pass of one of its launch steps. All count from 1. */
const launchChoiceSchema = z.union([
  z.int().min(1),
  z.strictObject({ step: z.int().min(1), pass: z.int().min(1) }),
]);
export type LaunchChoice = z.infer<typeof launchChoiceSchema>;

export const debugRequestSchema = jobRequestSchema.extend({
  /** By default the first launch whose kernel has the line of a breakpoint. */
  launch: launchChoiceSchema.optional(),
  /** Global ids. By default the first work-item. */
  item: workItemSchema.optional(),
  breakpoints: z.array(breakpointSchema).optional(),
  /** In place of `item`: the first work-item that reaches this line with the condition true. */
  where: breakpointSchema.optional(),
  /** In place of `launch` and `item`: the last that wrote this element. */
  wrote: z.strictObject({ buffer: z.string(), index: z.int().min(0) }).optional(),
  /** Start where an access of the work-item goes wrong, if one does. */
  toFault: z.boolean().optional(),
  /** The most events that are recorded of the work-item. */
  events: z.int().min(1).max(LIMITS.mostDebugEvents).optional(),
  /** The passes of loops after which a work-item is ended. By default, time decides. */
  passes: z.int().min(1).optional(),
  /** Asks for the work-item's stops at the first breakpoint, with these expressions' values too. */
  list: z.array(expressionSchema).optional(),
  /** The job goes on after the launch. */
  whole: z.boolean().optional(),
});
export type DebugRequest = z.infer<typeof debugRequestSchema>;

export interface SourceLine {
  readonly file: string;
  readonly line: number;
}

/** A launch of a job, as it was made. */
export interface LaunchFacts {
  readonly kernel: string;
  readonly launch: number;
  readonly step: number;
  readonly pass: number;
  readonly global: readonly number[];
  readonly local: readonly number[];
}

/** One work-group's run. It stays in the worker, which answers queries about it. */
export interface Recording extends LaunchFacts {
  readonly id: string;
  /** The work-item that it was made for. */
  readonly item: readonly number[];
  readonly events: number;
}

/** A value as a job writes it. `null` is a null pointer, or what has not been set. */
export type JobValue =
  number | string | boolean | null | JobValue[] | { [field: string]: JobValue };

/** One arrival of a work-item at a line, before the line runs. */
export interface Stop extends SourceLine {
  readonly item: readonly number[];
  /** The functions' names, the innermost first. */
  readonly stack: readonly string[];
  /** The line of each call, likewise. */
  readonly calls: readonly SourceLine[];
  readonly variables: Readonly<Record<string, JobValue>>;
  /** The variables of which no part has been set. */
  readonly unset: readonly string[];
  readonly watches?: Readonly<Record<string, JobValue>>;
}

/** A work-item by its number in the work-group, and one of its stops. Both count from 0. */
export const positionSchema = z.strictObject({ item: z.int().min(0), stop: z.int().min(0) });
export type Position = z.infer<typeof positionSchema>;

export interface DebugReport extends InspectReport, RunOutput {
  readonly recording?: Recording;
  /** The kernel of each step that launches one, in the order of the job. */
  readonly steps: readonly string[];
  /** The first stop that the request asked for. */
  readonly start?: Position;
  /** Why it is that one. */
  readonly said?: string;
  readonly stops?: readonly Stop[];
  /** What the record lacks, a sentence each. */
  readonly leftOut: readonly string[];
  readonly printf: string;
}

export const launchWatchRequestSchema = jobRequestSchema.extend({
  launch: launchChoiceSchema.optional(),
  at: breakpointSchema,
  expression: expressionSchema,
});
export type LaunchWatchRequest = z.infer<typeof launchWatchRequestSchema>;

/** The name of the buffer that a watch over a launch fills. */
export const WATCH_BUFFER = 'watch';

export interface LaunchWatchReport extends InspectReport, RunOutput {
  /** It has an element for each work-item. */
  readonly buffer?: BufferInfo;
  readonly said?: string;
}

export const itemText = (id: readonly number[]): string =>
  id.length === 1 ? `${id[0]}` : `(${id.join(', ')})`;

/** Reads `5`, `3,17` or `(3, 17)`. */
export function parseItem(text: string): number[] | undefined {
  const words = text
    .trim()
    .replace(/^\((.*)\)$/, '$1')
    .trim()
    .split(/\s*,\s*|\s+/);
  return workItemSchema.safeParse(words.map((word) => (/^\d+$/.test(word) ? +word : NaN))).data;
}
