import type * as z from 'zod';

/** What a piece of text in a job stands for. A JSON Schema can only say that it is text. */
export type Meaning =
  | 'buffer'
  | 'kernel'
  | 'queue'
  | 'event'
  | 'userEvent'
  | 'type'
  /** Over params and counters. */
  | 'expression'
  /** An expression that may also read buffers. */
  | 'formula'
  /** Text with `${expressions}` in it. */
  | 'template'
  /** A buffer's name, or else a value. */
  | 'argument'
  /** An expression, or what only its type can read, such as a 64-bit integer. */
  | 'value';

/**
 * What a kind of step is, for all that reads a job without running it. The file of the same name in
 * `engine/worker/steps/kinds/` holds the checks that need a device, and the action.
 */
export interface StepDefinition<Schema extends z.ZodType = z.ZodObject, S = z.infer<Schema>> {
  /** Its first key marks the kind. */
  readonly schema: Schema;
  /** What the text under its own keys stands for, for completion and renaming. */
  readonly means?: { readonly [Key in keyof S]?: Meaning | [ofEachItem: Meaning] };
  /** The keys under which it names the buffers that it uses on the device. */
  readonly uses?: readonly (keyof S & string)[];
  /** The kernel that it runs. */
  launches?(step: S): string;
  /** The buffers that it changes on the device, other than through a kernel. */
  changes?(step: S): readonly string[];
  /** The buffer whose host copy it fills. */
  receives?(step: S): string | undefined;
  /** Whether the host waits for its command. */
  blocks?(step: S): boolean;
}

export const defineStep = <Schema extends z.ZodObject>(definition: StepDefinition<Schema>) =>
  definition;
