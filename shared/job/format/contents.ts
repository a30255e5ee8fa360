import * as z from 'zod';
import { numeric, value } from './values';

const contents = {
  values: z.array(value).optional().describe('Every element, as a flat list.'),
  fill: value.optional().describe('One value for every element.'),
  expr: z
    .string()
    .optional()
    .describe("An expression: i is the element's index, x[i] the initial contents of buffer x."),
};

export const initSchema = z.strictObject({
  ...contents,
  random: z
    .tuple([numeric, numeric])
    .optional()
    .describe('Uniform random numbers from the first up to, but not including, the second.'),
  seed: numeric.optional().describe('The same seed gives the same numbers on every machine.'),
});
export type Init = z.infer<typeof initSchema>;

export const expectationSchema = z.strictObject({
  ...contents,
  atol: numeric.optional().describe('The absolute error allowed.'),
  rtol: numeric.optional().describe('The error allowed, relative to the expected value.'),
  ulp: numeric.optional().describe('The error allowed, in units in the last place.'),
});
export type Expectation = z.infer<typeof expectationSchema>;
