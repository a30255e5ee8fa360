import * as z from 'zod';
import {
  ADDRESSING_MODES,
  CHANNEL_ORDERS,
  CHANNEL_TYPES,
  FILTER_MODES,
  IMAGE_TYPES,
} from '../../image-format';
import { initSchema } from './contents';
import { numeric } from './values';

const keyOf = <Name extends string>(table: Record<Name, number>) =>
  z.enum(Object.keys(table) as Name[]);

const imageSchema = z.strictObject({
  kind: keyOf(IMAGE_TYPES).optional().describe('By default, as many dimensions as the shape has.'),
  order: keyOf(CHANNEL_ORDERS)
    .optional()
    .describe("The channel order. By default R, RG or RGBA, by the type's width."),
  channel: keyOf(CHANNEL_TYPES)
    .optional()
    .describe('The channel type. By default UNORM_INT8 for uchar, FLOAT for float, and so on.'),
  rowPitch: numeric.optional().describe('The pixels from one row to the next, padding included.'),
  slicePitch: numeric.optional().describe('The pixels from one slice or layer to the next.'),
});

/** The value of a `sampler_t` argument. */
export const samplerSchema = z.strictObject({
  normalized: z.boolean().optional().describe('Coordinates run from 0 to 1. False if absent.'),
  addressing: keyOf(ADDRESSING_MODES)
    .optional()
    .describe('What a read outside the image gives. clamp_to_edge if absent.'),
  filter: keyOf(FILTER_MODES).optional().describe('nearest if absent.'),
});
export type SamplerSpec = z.infer<typeof samplerSchema>;

export const bufferSchema = z.strictObject({
  type: z
    .string()
    .describe('The type of one element: float, int4, or a typedef or struct of the source.'),
  shape: z
    .array(numeric)
    .min(1)
    .describe('The number of elements on each axis, row-major. If absent, that of its data file.')
    .default([]),
  image: imageSchema.optional().describe('Makes it an image, whose elements are its pixels.'),
  init: initSchema.optional().describe('The initial contents. Zeros if absent.'),
  in: z
    .string()
    .optional()
    .describe('The buffer whose memory it shares, as a sub-buffer or an image made from it.'),
  offset: numeric.optional().describe('The element of "in" at which it begins. 0 if absent.'),
  svm: z.boolean().optional().describe('Makes it coarse-grained shared virtual memory.'),
  upload: z
    .boolean()
    .optional()
    .describe('false leaves the device memory undefined until a step writes it.'),
});
export type BufferSpec = z.infer<typeof bufferSchema>;
