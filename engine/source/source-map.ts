import type { JobPath, Place } from '../../shared/problem';
import type { SourceFile } from './includes';

/** A place in a file, or the value of the job that a generated line came from. */
export type Origin = Place & { readonly path?: JobPath };

/** A stretch of the joined program: one of the user's files, or one line made from the job. */
export type Part = { readonly file: SourceFile } | { readonly path: JobPath };

/** What drivers call the text that they were given. */
const MAIN_FILE =
  /^(?:\d+|<(?:kernel|source|stdin|program source)>|program_source)$|(?:^|[\\/])(?:input\.cl|tempfile_\w+\.cl|Compile(?:CL)?Source|OCL\w+\.cl)$/;

export const splitLines = (text: string): string[] => text.split(/\r\n|\r|\n/);

function placeIn({ path, text }: SourceFile, line: number, byteColumn?: number): Place {
  const lines = splitLines(text);
  // An error at the end of the input is reported past the last line.
  if (line > lines.length) return { file: path, line: lines.length, column: 1 };
  if (!byteColumn) return { file: path, line };
  const bytes = Buffer.from(lines[line - 1] ?? '');
  const column = [...bytes.subarray(0, byteColumn - 1).toString()].length + 1;
  const token = /^(?:\w+|\S)/u.exec(bytes.subarray(byteColumn - 1).toString())?.[0] ?? ' ';
  return { file: path, line, column, endColumn: column + [...token].length };
}

/** Leads from a place in a driver's log back to the user's files. Some drivers ignore `#line`. */
export class SourceMap {
  constructor(
    private readonly parts: readonly Part[],
    private readonly headers: ReadonlyMap<string, SourceFile>,
  ) {}

  /** The user's sources, then every file that they include. */
  get files(): SourceFile[] {
    const sources = this.parts.flatMap((part) => ('file' in part ? [part.file] : []));
    return [...sources, ...this.headers.values()];
  }

  /** Drivers count columns in bytes. Gives nothing for the driver's own headers. */
  locate(driverFile: string, line: number, byteColumn?: number): Origin | undefined {
    const header = this.headers.get(driverFile.replace(/^.*[\\/]/, ''));
    if (header) return placeIn(header, line, byteColumn);
    if (!MAIN_FILE.test(driverFile)) return undefined;
    for (const part of this.parts) {
      const length = 'file' in part ? splitLines(part.file.text).length : 1;
      if (line <= length || part === this.parts.at(-1)) {
        return 'file' in part ? placeIn(part.file, line, byteColumn) : { path: part.path };
      }
      line -= length;
    }
    return undefined;
  }
}
