import type { Span } from '../c/tree';
import type { Literal } from './literal';
import type { HostLanguage } from './names';

/**
 * A token of a host language. A Python statement ends in a `;`, and `#define NAME "text"` reads as
 * `; NAME = "text" ;`, so that the three languages can be searched alike.
 */
export interface HostToken {
  readonly kind: 'literal' | 'word' | 'number' | 'directive' | 'symbol';
  /** Empty for a literal. */
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly literal?: Literal;
  /** The index of the bracket that it stands inside, or -1. */
  readonly parent: number;
  /** Of a bracket, the index of the other of its pair. */
  partner?: number;
}

const NAME = String.raw`[\p{L}_][\p{L}\d_]*`;
const NUMBER = String.raw`\d(?:[\w.]|'(?=\w))*`;
const SYMBOL = String.raw`::|->|<<|\+\+|[-+*/%=!<>]=|\n|\S`;
const SPLICE = String.raw`\\\r?\n`;
const BLOCK_COMMENT = String.raw`\/\*[^]*?(?:\*\/|$)`;

const lexer = (ignored: string, opening: string, word = NAME) =>
  new RegExp(`(${ignored})|(${opening})|(${word})|(${NUMBER})|${SYMBOL}`, 'gu');

const LEXERS = {
  python: lexer(`#.*|${SPLICE}`, `[rRbBuUfFtT]{0,2}(?:"""|'''|"|')`),
  c: lexer(
    String.raw`\/\/(?:${SPLICE}|.)*|${BLOCK_COMMENT}|${SPLICE}|'(?:\\.|[^'\\\n]){1,12}'`,
    String.raw`(?:u8|[uUL])?(?:R"[^\s()\\]{0,16}\(|")`,
  ),
  rust: lexer(
    String.raw`\/\/.*|\/\*|'(?:\\.[^'\n]{0,9}|[^'\\])'`,
    `[bc]?(?:r#*)?"`,
    `${NAME}(?:!(?!=))?`,
  ),
};

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

const NESTED_STRING = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/y;

/** The end of an f-string's field, which may hold strings in the f-string's own quotes. */
function endOfField(text: string, start: number, quote: string): number {
  for (let [at, depth] = [start, 0]; at < text.length; at++) {
    const nested = quote.length === 3 && text.startsWith(quote, at) ? undefined : NESTED_STRING;
    const skipped = nested && matchAt(nested, text, at)?.[0].length;
    if (skipped) at += skipped - 1;
    else if (text.startsWith(quote, at)) return at;
    else if (text[at] === '{') depth++;
    else if (text[at] === '}' && !--depth) return at + 1;
  }
  return text.length;
}

/** The quote that answers an opening such as `rb"""`, `R"cl(` or `r#"`. */
function quoteOf(language: HostLanguage, opening: string): string {
  if (language === 'python') return opening.replace(/^\w*/, '');
  if (language === 'rust') return `"${opening.replace(/[^#]/g, '')}`;
  return opening.endsWith('(') ? `)${opening.slice(opening.indexOf('"') + 1, -1)}"` : '"';
}

function readLiteral(language: HostLanguage, text: string, opening: string, start: number) {
  const quote = quoteOf(language, opening);
  const prefix = /^\w*/.exec(opening)![0].toLowerCase();
  const raw = prefix.includes('r');
  const python = language === 'python';
  const multiline = python ? quote.length === 3 : raw || language === 'rust';
  const fields: Span[] | undefined = /[ft]/.test(prefix) ? [] : undefined;
  let end = start;
  while (end < text.length && !text.startsWith(quote, end)) {
    const character = text[end]!;
    if (!multiline && (character === '\n' || character === '\r')) break;
    // Even in a raw string, Python lets a backslash hide a quote.
    if (character === '\\' && (python || !raw)) {
      const escape = raw ? /\\(?:\r\n|[^{])?/y : /\\(?:\r\n|N\{[\w -]*\}|[^{])?/y;
      end += matchAt(escape, text, end)![0].length;
    } else if (fields && character === '{' && text[end + 1] !== '{') {
      fields.push([end, (end = endOfField(text, end, quote))]);
    } else end += fields && character === '{' ? 2 : 1;
  }
  const bytes = !python || prefix.includes('b');
  const closed = text.startsWith(quote, end);
  return { language, start, end, quote, closed, raw, bytes, multiline, fields } satisfies Literal;
}

/** Rust's comments nest. */
function endOfComment(text: string, start: number): number {
  const marks = /\/\*|\*\//g;
  let depth = 0;
  for (let mark = matchAt(marks, text, start); mark; mark = marks.exec(text)) {
    depth += mark[0] === '/*' ? 1 : -1;
    if (!depth) return marks.lastIndex;
  }
  return text.length;
}

const DEFINE = /#[ \t]*define[ \t]+(\w+)(?:\([^)]*\))?/y;
const DIRECTIVE = /#[ \t]*(\w*)[ \t]*((?:\\\r?\n|(?!\/[/*]).)*)/y;

/** Never fails, however unfinished the text. Comments, and what `#if 0` hides, are left out. */
export function tokenizeHost(language: HostLanguage, text: string): HostToken[] {
  const tokens: HostToken[] = [];
  const pattern = LEXERS[language];
  let [at, parent, hidden, inDefine] = [0, -1, 0, false];

  function add(kind: HostToken['kind'], spelling: string, start: number, literal?: Literal) {
    if (hidden) return;
    const opener = parent >= 0 && /^[)\]}]$/.test(spelling) ? parent : undefined;
    if (opener !== undefined) {
      tokens[opener]!.partner = tokens.length;
      parent = tokens[opener]!.parent;
    }
    tokens.push({ kind, text: spelling, start, end: at, literal, parent, partner: opener });
    if (/^[([{]$/.test(spelling)) parent = tokens.length - 1;
  }

  function addDirective(start: number) {
    const define = matchAt(DEFINE, text, start);
    if (define) {
      [at, inDefine] = [DEFINE.lastIndex, true];
      add('symbol', ';', start);
      add('word', define[1]!, start);
      return add('symbol', '=', start);
    }
    const [, name = '', operand = ''] = matchAt(DIRECTIVE, text, start)!;
    at = DIRECTIVE.lastIndex;
    if (hidden && name.startsWith('if')) hidden++;
    else if (hidden && (name === 'endif' || (hidden === 1 && name.startsWith('el')))) hidden--;
    add('directive', `#${name}`, start);
    if (!hidden && name === 'if' && operand.trim() === '0') hidden = 1;
  }

  for (let match; (match = matchAt(pattern, text, at));) {
    const { 0: spelling, 1: ignored, 2: opening, 3: word, 4: number, index: start } = match;
    at = start + spelling.length;
    if (ignored) {
      if (language === 'rust' && ignored === '/*') at = endOfComment(text, start);
    } else if (opening) {
      const literal = readLiteral(language, text, opening, at);
      at = literal.end + (literal.closed ? literal.quote.length : 0);
      if (language === 'c') at += matchAt(/(?:sv?|_\w+)\b/y, text, at)?.[0].length ?? 0;
      add('literal', '', start, literal);
    } else if (spelling === '\n') {
      if (inDefine || (language === 'python' && parent < 0)) add('symbol', ';', start);
      inDefine = false;
    } else if (spelling === '#' && language === 'c' && !inDefine) addDirective(start);
    else add(word ? 'word' : number ? 'number' : 'symbol', spelling, start);
  }
  return tokens;
}
