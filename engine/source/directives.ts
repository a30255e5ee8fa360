import { search } from '../../shared/search';

/** One directive, as the preprocessor reads it: with its lines joined and its comments gone. */
export interface Directive {
  /** `include`, `define` and so on. */
  readonly name: string;
  readonly operand: string;
  /** Where it stands in the file, from its `#` to its last token. */
  readonly start: number;
  readonly end: number;
  /** Where a character of the operand stands in the file. */
  readonly offsetOf: (index: number) => number;
}

/** Compilers allow spaces after the backslash, and OpenCL C has trigraphs. */
const SPLICE = /(?:\\|\?\?\/)[ \t]*(?:\r\n?|\n)/g;
const COMMENT = String.raw`\/\/[^\r\n]*|\/\*[^]*?(?:\*\/|$)`;
/** A quote that is not closed ends with its line. */
const QUOTED = String.raw`"(?:\\[^\r\n]|[^"\r\n])*"?|'(?:\\[^\r\n]|[^'\r\n])*'?`;
const ANGLED = String.raw`(?:include(?:_next)?|import)[ \t(]*<[^>\r\n]*>`;
const COMMENT_OR_TEXT = new RegExp(`(${COMMENT})|${QUOTED}|${ANGLED}`, 'g');
const DIRECTIVE = /(?<![^\r\n])([ \t\f\v]*)(?:#|%:|\?\?=)[ \t\f\v]*(\w+)[ \t\f\v]*([^\r\n]*)/g;

/** Every directive of a file, whatever its `#if`s say. */
export function directivesIn(text: string): Directive[] {
  const splices: { at: number; removed: number }[] = [];
  const code = text
    .replace(SPLICE, ({ length }, offset: number) => {
      const before = splices.at(-1)?.removed ?? 0;
      splices.push({ at: offset - before, removed: before + length });
      return '';
    })
    .replace(COMMENT_OR_TEXT, (whole, comment) => (comment ? ' '.repeat(whole.length) : whole));
  const inFile = (at: number) =>
    at + (splices[search(0, splices.length, (i) => splices[i]!.at > at) - 1]?.removed ?? 0);

  return Array.from(code.matchAll(DIRECTIVE), (match) => {
    const [whole, indent = '', name = '', rest = ''] = match;
    const first = match.index + whole.length - rest.length;
    return {
      name,
      operand: rest.trimEnd(),
      start: inFile(match.index + indent.length),
      end: inFile(match.index + whole.trimEnd().length - 1) + 1,
      offsetOf: (index) => inFile(first + index),
    };
  });
}

export interface Replacement {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** Replaces parts of directives, given in order. Every line keeps its number. */
export function withReplacements(text: string, replacements: readonly Replacement[]): string {
  let [result, done] = ['', 0];
  for (const { start, end, text: replacement } of replacements) {
    const lineEnds = text.slice(start, end).match(/\r\n?|\n/g) ?? [];
    result += text.slice(done, start) + replacement + ' \\\n'.repeat(lineEnds.length);
    done = end;
  }
  return result + text.slice(done);
}
