export interface DriverPlace {
  readonly file: string;
  readonly line: number;
  /** In bytes. */
  readonly column?: number;
}

/** One line of a build log, in the driver's own terms. */
export interface Diagnostic {
  readonly level: 'error' | 'warning' | 'note';
  readonly message: string;
  readonly place?: DriverPlace;
  /** Inside a macro: where the text was written. */
  readonly spelling?: DriverPlace;
  /** With no place: the function that it is about. */
  readonly symbol?: string;
  readonly hint?: string;
}

/** Reads one line of a log, if it has this reader's form. */
export type LineReader = (line: string) => Diagnostic | undefined;

export const LEVEL = '(?:fatal )?(error|warning|note)';
export const PLACE = String.raw`(.+?):(\d+):(\d+)`;

export const placeFrom = (
  file?: string,
  line?: string,
  column?: string,
): DriverPlace | undefined =>
  file ? { file, line: Number(line), column: Number(column) } : undefined;
