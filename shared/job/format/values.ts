import * as z from 'zod';

/** Letters beyond ASCII are ranges, since not every reader of the JSON Schema knows `\p{L}`. */
const LETTER = String.raw`A-Za-z_$\u00b5\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u167f\u1681-\u1fff\u3041-\ud7ff`;

/** A buffer may be named after a kernel's argument, so it takes what compilers do. */
export const identifier = z
  .string()
  .regex(new RegExp(`^[${LETTER}][${LETTER}0-9]*$`), 'a name takes letters, digits and _');

/** `TILE`, or with its parameters `AT(i, j)`. */
export const MACRO_HEAD = String.raw`[A-Za-z_]\w*(?:\( *(?:(?:[A-Za-z_]\w* *, *)*(?:[A-Za-z_]\w*|\.\.\.) *)?\))?`;
export const macroHead = z
  .string()
  .regex(
    new RegExp(`^${MACRO_HEAD}$`),
    'a name takes letters, digits and _, and then any parameters, as in AT(i, j)',
  );

/** Wherever a number stands, a string is an expression. */
export const numeric = z.union([z.number(), z.string()]);
export type Numeric = z.infer<typeof numeric>;

export const sizes = z.array(numeric).min(1).max(3);

/** A number or an expression, a list for a vector or an array, an object for a struct. */
export type Value = Numeric | boolean | Value[] | { [field: string]: Value };
export const value: z.ZodType<Value> = z.lazy(() =>
  z.union([z.number(), z.string(), z.boolean(), z.array(value), z.record(z.string(), value)]),
);

/** Also a buffer's name, `null` for a null pointer, or `{ "local": elements }`. */
export type ArgValue = Value | null;

export const args = z
  .union([z.record(z.string(), value.nullable()), z.array(value.nullable())])
  .optional()
  .describe('The arguments, by name or by position.');
