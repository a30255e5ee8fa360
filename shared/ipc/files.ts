import * as z from 'zod';

export interface OpenedFile {
  /** Absolute. */
  readonly path: string;
  readonly text: string;
  /** The file is not UTF-8, so the text has U+FFFD for some of its bytes. */
  readonly lossy?: boolean;
}

/**
 * Nothing is written on `conflict` (the file is not `base`), nor on `lossy` (the file is not
 * UTF-8, and `convert` is not set).
 */
export type SaveOutcome = 'saved' | 'conflict' | 'lossy';

/** Of Find in Files. docs/workspace.md states the same figures. */
export const SEARCH_LIMITS = {
  fileBytes: 2 * 2 ** 20,
  matches: 5000,
  replacedFiles: 50,
  /** Files that are read in one call. */
  batch: 32,
} as const;

export interface Entry {
  readonly path: string;
  readonly folder: boolean;
}

export interface Listing {
  readonly entries: readonly Entry[];
  /** There are more than the limit. */
  readonly cut: boolean;
}

/** What an example is for, in the order in which they are listed. */
export const PURPOSES = ['run', 'debug', 'profile', 'tune', 'capture'] as const;

export interface Example {
  /** The name of its folder. */
  readonly name: string;
  readonly title: string;
  readonly summary: string;
  readonly purpose: (typeof PURPOSES)[number];
}

export interface ExampleCopy {
  /** The job, or the application's source. */
  readonly file: string;
  /** Of an application: the shell command that builds and starts it, in the folder of `file`. */
  readonly command?: string;
  /** The folder that has the earlier copy, if that differed from the example. */
  readonly keptIn?: string;
}

export interface Startup {
  /** Where documents with no name pretend to be. Nothing is written there. */
  readonly scratch: string;
  /** Holds a copy of each example that was opened. The window does not write there either. */
  readonly examples: string;
  /** The page before this one crashed. */
  readonly crashed: boolean;
}

const path = z.string().min(1);

export const saveRequestSchema = z.strictObject({
  path,
  text: z.string(),
  /** The text that the file is believed to hold. */
  base: z.string().optional(),
  /** The file whose line ends and byte-order mark to keep, if not `path` itself. */
  like: path.optional(),
  /** The user agrees that a file in another encoding becomes UTF-8. */
  convert: z.boolean().optional(),
});
export type SaveRequest = z.infer<typeof saveRequestSchema>;
