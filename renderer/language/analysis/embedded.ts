import { tokenize } from '../../../shared/c/lexer';
import type { Span } from '../../../shared/c/tree';
import { nameOf, placeOfSpan } from '../../../shared/embedded/choose';
import { hostSpan, innerOffset, stringAt } from '../../../shared/embedded/places';
import { stringsIn, type HostString } from '../../../shared/embedded/strings';
import type { Query, Source } from '../../../shared/language/model';
import type { Place } from '../../../shared/problem';
import { offsetAt } from '../../../shared/text/position';
import { tokenTypeOf } from '../../editor/openclGrammar';

/** OpenCL C to analyse: a whole file, or one string of a host file. */
export interface Code extends Source {
  readonly host?: Source;
  readonly string?: HostString;
}

export function codeIn(source: Source): Code[] {
  const strings = stringsIn(source.path, source.text);
  if (!strings) return [source];
  return strings.map((string, i) => {
    const path = `${source.path}#${string.variable ? (nameOf(strings, string) ?? i) : i}`;
    return { path, text: string.text, host: source, string };
  });
}

/** The same question, of the OpenCL C at its place. None in a host's own code. */
export function queryInCode(query: Query): (Query & Code & { others: Code[] }) | undefined {
  const own = codeIn(query);
  const others = (query.others ?? []).flatMap(codeIn);
  if (own[0] === query) return { ...query, others };
  const { string } = stringAt(stringsIn(query.path, query.text)!, query.offset) ?? {};
  const code = own.find((code) => code.string === string);
  if (!code || !string) return undefined;
  // Another kernel's string is another program. A preamble may be a part of this one.
  const preambles = own.filter((other) => other !== code && !other.string!.isProgram);
  const offset = innerOffset(string, query.offset);
  return { ...query, ...code, offset, others: [...preambles, ...others] };
}

export const spanInFile = ({ string }: Code, span: Span): Span =>
  string ? hostSpan(string, span) : span;

export function placeInFile(place: Place, among: readonly Code[]): Place {
  const code = among.find(({ path }) => path === place.file);
  const { line = 1, column = 1, endColumn = column } = place;
  if (!code?.host) return place;
  const offset = (column: number) => offsetAt(code.text, { line, column });
  return placeOfSpan(code.host, spanInFile(code, [offset(column), offset(endColumn)]));
}

/** The tokens of OpenCL C within a stretch of a host file, under the grammar's names. */
export function colours(
  source: Source,
  [from, to]: Span = [0, Infinity],
): { span: Span; type: string }[] {
  return codeIn(source).flatMap(({ string }) => {
    if (!string || string.span[1] < from || string.span[0] > to) return [];
    const [first, last] = [innerOffset(string, from), innerOffset(string, to)];
    const tokens = [...tokenize(string.text, { splitDirectives: true })];
    return tokens.flatMap(({ text, start }, i) => {
      if (start + text.length < first || start > last) return [];
      const span = hostSpan(string, [start, start + text.length]);
      return { span, type: tokenTypeOf(tokens[i]!, tokens[i - 1], tokens[i + 1]) };
    });
  });
}
