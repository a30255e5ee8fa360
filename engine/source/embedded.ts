import { resolve } from 'node:path';
import {
  chooseStrings,
  nameOf,
  objectionTo,
  placeOfSpan,
  type HostFile,
} from '../../shared/embedded/choose';
import { splitSourceName } from '../../shared/embedded/names';
import { codeInPlace, hostEdits, hostSpan, innerOffset } from '../../shared/embedded/places';
import { stringsIn, type HostString } from '../../shared/embedded/strings';
import {
  at,
  isError,
  ProblemError,
  type Fix,
  type Problem,
  type TextEdit,
} from '../../shared/problem';
import { offsetAt } from '../../shared/text/position';
import type { Documents } from './documents';
import type { SourceFile } from './includes';
import { SourceMap, splitLines, type Origin } from './source-map';

/** The OpenCL C of one string, under a name of its own beside its host file. */
export interface EmbeddedSource extends SourceFile {
  readonly host: HostFile;
  readonly string: HostString;
  /** The host does more to it than the job does. */
  readonly warning?: Problem;
}

export const isEmbedded = (source: SourceFile): source is EmbeddedSource => 'host' in source;

/** What the compiler is to read for a job's sources. A host file gives its chosen strings. */
export function readSources(
  spec: { folder: string; sources: readonly string[]; kernels?: readonly string[] },
  documents: Documents,
): SourceFile[] {
  return spec.sources.flatMap((source, i) =>
    at(['sources', i], (): SourceFile[] => {
      const path = resolve(spec.folder, splitSourceName(source).file);
      const text = documents.read(path);
      const strings = stringsIn(path, text);
      if (!strings && !splitSourceName(source).name) return [{ path, text }];
      const host = { path, text, strings: strings ?? [] };
      const wanted = { source, path: ['sources', i], kernels: spec.kernels };
      return chooseStrings(host, wanted).map((string): EmbeddedSource => {
        const warning = objectionTo(host, string, wanted);
        if (warning && isError(warning)) throw new ProblemError([warning]);
        const name = nameOf(host.strings, string) ?? host.strings.indexOf(string) + 1;
        return { path: `${path}#${name}`, text: string.text, host, string, warning };
      });
    }),
  );
}

/** The kernels in the other strings of a host file that is named without a string. */
export function kernelsLeftOut(program: {
  spec: { sources: readonly string[] };
  sources: readonly SourceFile[];
}): string[] {
  const [source] = program.sources.filter(isEmbedded);
  if (!source || splitSourceName(program.spec.sources[0]!).name) return [];
  return source.host.strings.flatMap((string) => (string === source.string ? [] : string.kernels));
}

/** A map whose places are those of the host files. */
export class HostMap extends SourceMap {
  private readonly embedded: readonly EmbeddedSource[];
  private blanked?: SourceFile[];

  constructor(...args: ConstructorParameters<typeof SourceMap>) {
    super(...args);
    this.embedded = super.files.filter(isEmbedded);
  }

  /** A host file has only its code left in it, so that a place leads to the code that it names. */
  override get files(): SourceFile[] {
    return (this.blanked ??= super.files.flatMap((file) => {
      if (!isEmbedded(file)) return file;
      const { path, text } = file.host;
      const own = this.embedded.filter(({ host }) => host.path === path);
      const strings = own.map(({ string }) => string);
      return own[0] === file ? { path, text: codeInPlace(text, strings) } : [];
    }));
  }

  override locate(...place: Parameters<SourceMap['locate']>): Origin | undefined {
    const origin = super.locate(...place);
    const source = this.embedded.find(({ path }) => path === origin?.file);
    if (!origin?.line || !source) return origin;
    const { line, column, endColumn = column } = origin;
    const offset = (column: number) => offsetAt(source.text, { line, column });
    if (column && endColumn) {
      const found = placeOfSpan(
        source.host,
        hostSpan(source.string, [offset(column), offset(endColumn)]),
      );
      return { ...origin, ...found, endColumn: Math.max(found.endColumn, found.column + 1) };
    }
    const start = offset(splitLines(source.text)[line - 1]!.search(/\S|$/) + 1);
    const found = placeOfSpan(source.host, hostSpan(source.string, [start, start]));
    return { ...origin, file: found.file, line: found.line };
  }
}

/** An edit of OpenCL C at a place of a host file, as its literal needs it written. */
export function escapeEdit(edit: TextEdit, sources: readonly SourceFile[]): TextEdit[] | undefined {
  const own = sources.filter(isEmbedded).filter(({ host }) => host.path === edit.file);
  if (!own.length) return [edit];
  const { host } = own[0]!;
  const from = offsetAt(host.text, edit);
  const to = offsetAt(host.text, { line: edit.line, column: edit.endColumn });
  const lineEnd = offsetAt(host.text, { line: edit.line, column: Infinity });
  const lineStart = offsetAt(host.text, { line: edit.line, column: 1 });
  // What is to go at the top of the file goes at the top of the program.
  const { string } =
    own.find(({ string: { span } }) => span[0] <= from && from <= span[1]) ??
    own.find(({ string: { span } }) => span[0] <= lineEnd && lineStart <= span[1]) ??
    own[0]!;
  let [start, end] = [innerOffset(string, from), innerOffset(string, to)];
  // A string that begins with a line end gets its new first line after that.
  if (!end && edit.text.endsWith('\n') && string.text.startsWith('\n')) start = end = 1;
  return hostEdits(string, [start, end], edit.text)?.map(({ span, text }) => ({
    ...placeOfSpan(host, span),
    text,
  }));
}

const escaped = new WeakSet<Fix>();

/** Leaves out a fix that its literal can't hold. */
export function escapeFixes(problem: Problem, sources: readonly SourceFile[]): Problem {
  if (!problem.fixes || !sources.some(isEmbedded)) return problem;
  const fixes = problem.fixes.flatMap((fix) => {
    if (!fix.text || escaped.has(fix)) return fix;
    const edits = fix.text.map((edit) => escapeEdit(edit, sources));
    if (edits.includes(undefined)) return [];
    const written = { ...fix, text: edits.flatMap((edit) => edit!) };
    escaped.add(written);
    return written;
  });
  return { ...problem, fixes };
}
