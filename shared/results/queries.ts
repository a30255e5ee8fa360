import * as z from 'zod';
import { bufferRefSchema, stageSchema } from './model';

export const MAX_LANES = 16;
const MAX_BUCKETS = 4096;
export const MAX_RASTER_SIDE = 1536;

const count = z.int().min(0);
const size = z.int().min(1);
const range = z.tuple([z.number(), z.number()]);
export type ValueRange = z.infer<typeof range>;

/** What to subtract: the buffer's initial or expected contents, or any buffer in the same worker. */
const baselineSchema = z.union([stageSchema, bufferRefSchema.partial({ buffer: true })]);
export type Baseline = z.infer<typeof baselineSchema>;

const valuesRefSchema = bufferRefSchema.extend({ baseline: baselineSchema.optional() });
/** A buffer's values or, with a baseline, their differences from it. */
export type ValuesRef = z.infer<typeof valuesRefSchema>;

/** A rectangle of a buffer that is read as rows of `width` cells, from cell `origin` on. */
const areaSchema = z.strictObject({
  origin: count,
  width: size,
  height: size,
  /** The elements in a cell: 3 for an image of shape [height, width, 3]. */
  group: size.max(4),
  x: count,
  y: count,
  /** Each pixel stands for `step` × `step` cells. */
  step: size,
  columns: size.max(MAX_RASTER_SIDE),
  rows: size.max(MAX_RASTER_SIDE),
});
export type Area = z.infer<typeof areaSchema>;

export const COLOUR_MAP_NAMES = ['viridis', 'magma', 'grey', 'diverging'] as const;
export type ColourMapName = (typeof COLOUR_MAP_NAMES)[number];

const query = <Kind extends string, Shape extends z.ZodRawShape>(kind: Kind, shape: Shape) =>
  valuesRefSchema.extend({ kind: z.literal(kind), ...shape });

export const querySchema = z.discriminatedUnion('kind', [
  query('block', { start: count, stride: size, columns: size.max(256), rows: size.max(512) }),
  query('summary', { lanes: z.array(count).max(MAX_LANES) }),
  query('find', { target: z.enum(['nonzero', 'nan', 'inf']), from: count }),
  query('histogram', { lane: count, bins: size.max(MAX_BUCKETS), range: range.optional() }),
  query('envelope', { lane: count, start: count, step: size, buckets: size.max(MAX_BUCKETS) }),
  query('raster', {
    area: areaSchema,
    /** One lane goes through the colour map. More are red, green, blue and alpha. */
    lanes: z.array(count).min(1).max(4),
    reduce: z.enum(['sample', 'mean', 'extreme']),
    range,
    colours: z.enum(COLOUR_MAP_NAMES),
    /** Paints each value's size, whatever its sign. */
    absolute: z.boolean().optional(),
  }),
]);
export type Query = z.infer<typeof querySchema>;
export type QueryOf<Kind extends Query['kind']> = Extract<Query, { kind: Kind }>;

/** Rows of whole elements, one after the other. What lies past the buffer's end is zero. */
export interface Block {
  readonly values: Uint8Array;
  readonly baseline?: Uint8Array;
}

/** How many elements are of some kind, and the index of the first; -1 with none. */
export interface Tally {
  readonly count: number;
  readonly first: number;
}

/** Of one lane. Extremes and moments leave out NaN and infinities, and are NaN if nothing is left. */
export interface Summary {
  readonly finite: number;
  readonly min: number;
  readonly minAt: number;
  readonly max: number;
  readonly maxAt: number;
  readonly sum: number;
  readonly mean: number;
  /** Of the population. */
  readonly deviation: number;
  readonly nonzero: Tally;
  readonly nan: Tally;
  readonly inf: Tally;
}

/** Bin `i` starts at `start + i × width`. */
export interface Histogram {
  readonly start: number;
  readonly width: number;
  /** Whether the values are whole, so that each bin holds `width` different ones. */
  readonly whole: boolean;
  readonly counts: Float64Array;
}

/** The least and the greatest finite value of each bucket; NaN where it has none. */
export interface Envelope {
  readonly min: Float64Array;
  readonly max: Float64Array;
  /** 1 where the bucket holds a NaN or an infinity. */
  readonly flawed: Uint8Array;
}

export interface Answers {
  block: Block;
  summary: Summary[];
  /** The next such element from `from` on, going round at the end; -1 if there is none. */
  find: number;
  histogram: Histogram;
  envelope: Envelope;
  /** RGBA, row by row. */
  raster: Uint8Array;
}
export type AnswerTo<Q extends Query> = Answers[Q['kind']];
