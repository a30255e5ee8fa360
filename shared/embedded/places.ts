import { indexBefore } from '../c/lexer';
import type { Span } from '../c/tree';
import { search } from '../search';
import { escapeFor, type Literal, type Piece } from './literal';

/** A piece, and where its text starts in the whole string. */
export interface Run extends Piece {
  readonly start: number;
  /** None for what stands between two literals. */
  readonly literal?: Literal;
}

/** A string's value, with the place of each part of it in the host file. */
export interface Mapped {
  /** What OpenCL would be given. */
  readonly text: string;
  /** With its quotes. */
  readonly span: Span;
  readonly runs: readonly Run[];
}

/** Each of its characters is written as itself. */
const isVerbatim = ({ text, span }: Run) => text.length === span[1] - span[0];

const runAt = ({ runs }: Mapped, offset: number): Run => runs[indexBefore(runs, offset + 1)]!;

/** Where the character at an offset of the string is written in the host file. */
export function hostOffset(string: Mapped, offset: number): number {
  const run = runAt(string, offset);
  return run.span[0] + (isVerbatim(run) ? Math.min(offset - run.start, run.text.length) : 0);
}

/** All that is written for a stretch of the string, with any quotes that lie between. */
export function hostSpan(string: Mapped, [start, end]: Span): Span {
  const from = hostOffset(string, start);
  if (end <= start) return [from, from];
  const run = runAt(string, end - 1);
  return [
    from,
    isVerbatim(run) ? Math.min(run.span[0] + end - run.start, run.span[1]) : run.span[1],
  ];
}

/** The offset in the string of the first character that is written at or after a host's offset. */
export function innerOffset({ runs, text }: Mapped, offset: number): number {
  const run = runs[search(0, runs.length, (i) => runs[i]!.span[1] > offset)];
  if (!run) return text.length;
  const into = Math.max(0, offset - run.span[0]);
  return Math.min(text.length, run.start + (isVerbatim(run) || !into ? into : run.text.length));
}

/** The string that has an offset of the host between its quotes, and the literal there. */
export function stringAt<S extends Mapped>(strings: readonly S[], offset: number) {
  for (const string of strings) {
    if (offset < string.span[0] || offset > string.span[1]) continue;
    const run = string.runs.find(({ span }) => span[0] <= offset && offset <= span[1]);
    if (run?.literal && run.unknown !== 'field') return { string, literal: run.literal };
  }
  return undefined;
}

/** The edits of the host file that put `text` in place of a stretch of the string, if any can. */
export function hostEdits(string: Mapped, stretch: Span, text: string) {
  const [from, to] = hostSpan(string, stretch);
  const first = runAt(string, stretch[0]).literal;
  const written = first && escapeFor(first, text);
  if (written === undefined) return undefined;
  // The quotes between two literals stay.
  const literals = new Set(string.runs.flatMap(({ literal }) => literal ?? []));
  return [...literals]
    .filter((literal) => literal === first || (literal.start < to && literal.end > from))
    .map((literal) => ({
      span: [Math.max(from, literal.start), Math.min(to, literal.end)] as Span,
      text: literal === first ? written : '',
    }));
}

/** The host's text with all but the code of these strings blanked, so that no place moves. */
export function codeInPlace(host: string, strings: readonly Mapped[]): string {
  const blank = (text: string) => text.replace(/[^\r\n]/gu, ' ');
  const runs = strings.flatMap(({ runs }) => runs).sort((a, b) => a.span[0] - b.span[0]);
  let [shown, at] = ['', 0];
  for (const run of runs) {
    if (run.span[0] < at) continue;
    const written = host.slice(...run.span);
    const value = /^[^\0\r\n]$/u.test(run.text) && !/^[\r\n]/.test(written) ? run.text : '';
    const padded = value + blank(written).slice(value ? 1 : 0);
    shown += blank(host.slice(at, run.span[0])) + (isVerbatim(run) ? written : padded);
    at = run.span[1];
  }
  return shown + blank(host.slice(at));
}
