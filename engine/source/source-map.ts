import type { JobPath, Place } from '../../shared/problem';
import { positionAt } from '../../shared/text/position';
import type { Header, SourceFile } from './includes';

/** A place in a file, or the value of the job that a generated line came from. */
export type Origin = Place & { readonly path?: JobPath };

/** A stretch of the joined program: one of the user's files, or one line made from the job. */
export type Part = { readonly file: SourceFile } | { readonly path: JobPath };

/** What drivers call the text that they were given. */
const MAIN_FILE =
  /^(?:\d+|<(?:kernel|source|stdin|program source)>|program_source)$|(?:^|[\\/])(?:input\.cl|tempfile_\w+\.cl|Compile(?:CL)?Source|OCL\w+\.cl)$/;

export const splitLines = (text: string): string[] => text.split(/\r\n|\r|\n/);

const knownLines = new WeakMap<SourceFile, readonly string[]>();

/** Split once, however many thousands of messages are about the file. */
export function linesOf(file: SourceFile): readonly string[] {
  if (!knownLines.has(file)) knownLines.set(file, splitLines(file.text));
  return knownLines.get(file)!;
}

function placeIn(file: SourceFile, line: number, byteColumn?: number): Place {
  const [{ path }, lines] = [file, linesOf(file)];
  // An error at the end of the input is reported past the last line.
  if (line > lines.length) return { file: path, line: lines.length, column: 1 };
  if (!byteColumn) return { file: path, line };
  const bytes = Buffer.from(lines[line - 1] ?? '');
  const column = [...bytes.subarray(0, byteColumn - 1).toString()].length + 1;
  const token =
    /^(?:\.?\d[\w.]*|\w+|\S)/u.exec(bytes.subarray(byteColumn - 1).toString())?.[0] ?? ' ';
  return { file: path, line, column, endColumn: column + [...token].length };
}

export interface LinkedUnit {
  readonly map: SourceMap;
  /** Where its keys, such as `options`, stand among those of its program. */
  readonly base: JobPath;
}

/** Leads from a place in a driver's log back to the user's files. Some drivers ignore `#line`. */
export class SourceMap {
  constructor(
    private readonly parts: readonly Part[],
    /** By the names that the driver knows. */
    readonly headers: ReadonlyMap<string, Header>,
    /** Of the units that are linked with it, by the names that the driver knows. */
    readonly linked: ReadonlyMap<string, LinkedUnit> = new Map(),
  ) {}

  /** The user's sources, then every file that they include. */
  get files(): SourceFile[] {
    const sources = this.parts.flatMap((part) => ('file' in part ? [part.file] : []));
    return [...sources, ...this.included];
  }

  /** Those, and the files of the units that are linked with it. */
  get everyFile(): SourceFile[] {
    return [this, ...Array.from(this.linked.values(), ({ map }) => map)].flatMap(
      (map) => map.files,
    );
  }

  /** The user's headers, without ours. */
  get included(): SourceFile[] {
    return [...this.headers.values()].filter(({ standsFor }) => !standsFor);
  }

  /** Drivers count columns in bytes. Gives nothing for the driver's own headers. */
  locate(driverFile: string, line: number, byteColumn?: number): Origin | undefined {
    const header = this.headers.get(driverFile.replace(/^.*[\\/]/, ''));
    if (header?.standsFor) {
      const { file, offset } = header.standsFor;
      const isSource = this.parts.some((part) => 'file' in part && part.file === file);
      if (!isSource && !this.included.includes(file)) return { path: ['options'] };
      return { file: file.path, ...positionAt(file.text, offset) };
    }
    if (header) return placeIn(header, line, byteColumn);
    if (!MAIN_FILE.test(driverFile)) return this.locateLinked(driverFile, line, byteColumn);
    for (const part of this.parts) {
      const length = 'file' in part ? linesOf(part.file).length : 1;
      if (line <= length || part === this.parts.at(-1)) {
        return 'file' in part ? placeIn(part.file, line, byteColumn) : { path: part.path };
      }
      line -= length;
    }
    return undefined;
  }

  private locateLinked(driverFile: string, line: number, byteColumn?: number): Origin | undefined {
    for (const [name, { map, base }] of this.linked) {
      const origin = map.locate(
        driverFile.endsWith(name) ? '<source>' : driverFile,
        line,
        byteColumn,
      );
      if (origin) return origin.path ? { path: [...base, ...origin.path] } : origin;
    }
    return undefined;
  }
}
