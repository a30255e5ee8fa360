import type { Span } from '../c/tree';
import type { HostLanguage } from './names';

/** One string literal of a host language. Offsets are the host file's, in UTF-16 units. */
export interface Literal {
  readonly language: HostLanguage;
  /** Of what stands between the quotes. */
  readonly start: number;
  readonly end: number;
  /** What ends it, such as `"""` or `)cl"`. */
  readonly quote: string;
  readonly closed: boolean;
  readonly raw: boolean;
  /** `\xB5` is a byte in it, not a character. */
  readonly bytes: boolean;
  /** It may hold a line end as it is. */
  readonly multiline: boolean;
  /** Only of an f-string: its replacement fields. */
  readonly fields?: readonly Span[];
}

/** Some of a literal's value, and where it is written. An escape is longer than its value. */
export interface Piece {
  readonly text: string;
  readonly span: Span;
  /** The host works this out, and `text` only stands in for it. */
  readonly unknown?: 'field' | 'named character';
}

const LINE_END = String.raw`\r\n?|\n`;
const HIGH_BYTE = String.raw`\\x[89a-fA-F][\da-fA-F]|\\[23][0-7]{2}`;
const UNICODE = String.raw`\\u[\da-fA-F]{4}|\\U[\da-fA-F]{8}|\\N\{[^}"']*\}`;
const COMMON = String.raw`\\[0-7]{1,3}|\\(?:${LINE_END})`;

const ESCAPES = {
  python: String.raw`${UNICODE}|${COMMON}|\\x[\da-fA-F]{2}|\\[\\'"abfnrtv]`,
  pythonBytes: String.raw`(?:${HIGH_BYTE})+|${COMMON}|\\x[\da-fA-F]{2}|\\[\\'"abfnrtv]`,
  c: String.raw`(?:${HIGH_BYTE})+|${UNICODE}|${COMMON}|\\x[\da-fA-F]+|\\.`,
  rust: String.raw`(?:${HIGH_BYTE})+|\\u\{[\da-fA-F_]+\}|\\x[\da-fA-F]{2}|\\(?:${LINE_END})[ \t\r\n]*|\\[\\'"0nrt]`,
};

const CONTROLS: Record<string, string> = {
  a: '\x07',
  b: '\b',
  e: '\x1b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
};

const UNKNOWN_CHARACTER = '\uFFFD';
/** In place of a value of the host's, so that the code around it still reads as code. */
export const STAND_IN = '_';

const numberIn = (escape: string): number =>
  /^\d/.test(escape) ? parseInt(escape, 8) : parseInt(escape.slice(1).replace(/[{}_]/g, ''), 16);

function valueOf(written: string, { bytes }: Literal): string {
  if (written[0] === '\r') return '\n';
  if (written[0] !== '\\') return written[0]!;
  const escape = written.slice(1);
  if (/^[\r\n]/.test(escape)) return '';
  if (!/^(?:[0-7]|[xuU].)/.test(escape)) return CONTROLS[escape] ?? escape;
  if (bytes && !/^u/i.test(escape)) {
    return new TextDecoder().decode(Uint8Array.from(escape.split('\\'), numberIn));
  }
  const code = numberIn(escape);
  return code <= 0x10ffff ? String.fromCodePoint(code) : UNKNOWN_CHARACTER;
}

const patterns = new Map<string, RegExp>();

/** All that does not stand for itself in such a literal. */
function specialIn({ language, raw, bytes, fields }: Literal): RegExp {
  const escapes = ESCAPES[language === 'python' && bytes ? 'pythonBytes' : language];
  const source = [raw ? [] : escapes, fields ? '\\{\\{|\\}\\}' : [], '\\r\\n?'].flat().join('|');
  if (!patterns.has(source)) patterns.set(source, new RegExp(source, 'g'));
  return patterns.get(source)!;
}

/** A literal's value. The last piece is an empty one at its end. */
export function piecesOf(host: string, literal: Literal): Piece[] {
  const pieces: Piece[] = [];
  let at = literal.start;
  const add = (end: number, text: string, unknown?: Piece['unknown']) => {
    if (end > at) pieces.push({ text, span: [at, end], unknown });
    at = end;
  };
  const readUntil = (end: number) => {
    const from = at;
    for (const { 0: written, index } of host.slice(from, end).matchAll(specialIn(literal))) {
      add(from + index, host.slice(at, from + index));
      if (written.startsWith('\\N{'))
        add(at + written.length, UNKNOWN_CHARACTER, 'named character');
      else add(at + written.length, valueOf(written, literal));
    }
    add(end, host.slice(at, end));
  };
  for (const [start, end] of literal.fields ?? []) {
    readUntil(start);
    add(end, STAND_IN, 'field');
  }
  readUntil(literal.end);
  return [...pieces, { text: '', span: [literal.end, literal.end] }];
}

/** How `text` is written inside a literal. A raw one can't hold every text. */
export function escapeFor(literal: Literal, text: string): string | undefined {
  const { raw, quote, multiline, fields, language, bytes } = literal;
  if (language === 'python' && bytes && /\P{ASCII}/u.test(text)) return undefined;
  const braced = fields ? text.replace(/[{}]/g, '$&$&') : text;
  // One quote is harmless among three, unless it meets others.
  const touchesQuote =
    braced.includes(quote) ||
    (language === 'python' && (braced.startsWith(quote[0]!) || braced.endsWith(quote[0]!)));
  if (raw) return touchesQuote || (!multiline && braced.includes('\n')) ? undefined : braced;
  const escaped = braced.replaceAll('\\', '\\\\');
  const quoted = touchesQuote ? escaped.replaceAll(quote[0]!, '\\$&') : escaped;
  return multiline ? quoted : quoted.replaceAll('\n', '\\n');
}
