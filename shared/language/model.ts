import type { Span } from '../c/tree';
import type { Capabilities } from './needs';

/** A job's sources and all that they include. */
export interface ProgramFiles {
  /** Without the text that the request brought along. */
  readonly files: readonly { readonly path: string; readonly text?: string }[];
  /** The job's defines and its `-D` options, as `#define` lines. */
  readonly macros: string;
}

export interface Source {
  /** Empty for the job's macros. */
  readonly path: string;
  readonly text: string;
}

/** A place in a source, with all that can be seen from there. */
export interface Query extends Source {
  /** In UTF-16 units. */
  readonly offset: number;
  readonly others?: readonly Source[];
  readonly device?: Capabilities;
}

export type SymbolKind =
  | 'kernel'
  | 'function'
  | 'variable'
  | 'parameter'
  | 'field'
  | 'struct'
  | 'type'
  | 'enumerator'
  | 'macro';

/** Something that the user's code declares. */
export interface Declared {
  readonly name: string;
  readonly kind: SymbolKind;
  /** Of the name. */
  readonly offset: number;
  /** The whole declaration, with any body. */
  readonly span: Span;
  /** As written, on one line and without a body. */
  readonly signature: string;
  /** A struct's fields, which a variable of a nameless struct has too. */
  readonly fields?: readonly Declared[];
}

export interface Completion {
  readonly name: string;
  readonly kind: SymbolKind | 'constant' | 'keyword' | 'attribute' | 'snippet';
  readonly detail?: string;
  /** In the snippet syntax, where it is not just the name. */
  readonly snippet?: string;
  /** The device lacks it. */
  readonly lacking?: boolean;
  /** Lower comes first. */
  readonly rank: number;
}

export interface Description {
  readonly signatures: readonly string[];
  /** Markdown paragraphs. */
  readonly notes: readonly string[];
}

export interface CallHelp extends Description {
  /** For each signature, where its parameters stand in it. */
  readonly parameters: readonly (readonly Span[])[];
  readonly argument: number;
}
