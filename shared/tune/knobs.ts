import * as z from 'zod';
import { identifier } from '../job/format/values';
import type { Fix } from '../problem';
import { jobRequestSchema, type Report } from '../task';

/** What a macro seems to do, from how the source uses it. */
export const KNOB_ROLES = {
  group: 'Shapes the work-group',
  share: 'Sets the work of a work-item',
  vector: 'A vector width',
  unroll: 'Unrolls a loop',
  padding: 'Pads an array',
  choice: 'Chooses among branches',
  tile: 'Sizes an array or a step',
  size: 'May be the size of the problem',
  constant: 'May change the result',
} as const;
export type KnobRole = keyof typeof KNOB_ROLES;

/** An integer macro that the job could tune, and does not. */
export interface Knob {
  readonly name: string;
  readonly value: number;
  readonly role: KnobRole;
  /** Those to try, ascending. */
  readonly values: readonly number[];
  /** The source sets it whatever the job says, so adding it edits the source. */
  readonly hard: boolean;
  /** The sizes that would follow it, such as `local` and `global`. */
  readonly ties: readonly string[];
  readonly file?: string;
  readonly line?: number;
}

export const isLikely = ({ role }: Pick<Knob, 'role'>): boolean =>
  role !== 'size' && role !== 'constant';

export const knobsRequestSchema = jobRequestSchema.extend({
  /** The knobs to add to the job, with other values than those offered if wanted. */
  add: z
    .array(z.object({ name: identifier, values: z.array(z.number()).min(1).optional() }))
    .optional(),
});
export type KnobsRequest = z.infer<typeof knobsRequestSchema>;

export interface KnobsReport extends Report {
  readonly knobs: readonly Knob[];
  /** The edits of the job and of its sources that add the request's knobs. */
  readonly adding?: Fix;
  /** Of a bare source: the text of the job that those edits are for. */
  readonly jobText?: string;
}

/** From a quarter of a value to four times it, with the powers of two between. */
export function valuesAround(value: number): number[] {
  if (value === 0 || value === 1) return value ? [1, 2, 4, 8] : [0, 1, 2, 4];
  const scaled = [1 / 4, 1 / 2, 1, 2, 4].map((factor) => value * factor);
  const powers = scaled.slice(0, -1).map((each) => 2 ** Math.ceil(Math.log2(each)));
  const whole = [...scaled, ...powers].filter(Number.isInteger);
  return [...new Set([...whole, value])].sort((a, b) => a - b);
}
