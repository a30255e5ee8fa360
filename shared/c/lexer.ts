import { search } from '../search';

export interface Token {
  readonly kind: 'comment' | 'string' | 'number' | 'word' | 'directive' | 'symbol';
  readonly text: string;
  readonly start: number;
}

const COMMENT = String.raw`\/\/(?:\\\r?\n|.)*|\/\*[^]*?(?:\*\/|$(?![^]))`;
const STRING = String.raw`"(?:\\\r?\n|\\.|[^"\\\r\n])*"?|'(?:\\.|[^'\\\r\n]){1,32}'`;
const NUMBER = String.raw`\.?\d(?:[eEpP][+-]|[\w.])*`;
/** An identifier, for a pattern with the `u` flag. Compilers take `$` and any script. */
export const NAME = String.raw`[\p{ID_Start}_$][\p{ID_Continue}$]*`;
const WORD = String.raw`${NAME}|\.\.\.`;
/** Up to the end of the line, or to a comment that ends it. */
const DIRECTIVE = String.raw`#(?:\\\r?\n|${STRING}|\/\*.*?\*\/|(?!\/[/*]).)*`;
// Not \S for the last: a pasted no-break space must come out as a token.
const SYMBOL = String.raw`##|->|\+\+|--|&&|\|\||(?:<<|>>|[-+*/%&|^<>=!])=?|[^ \t\r\n\f\v]`;

const KINDS = ['comment', 'string', 'number', 'word', 'directive', 'symbol'] as const;

const pattern = (directive: string) =>
  new RegExp(`(${COMMENT})|(${STRING})|(${NUMBER})|(${WORD})|(${directive})|(${SYMBOL})`, 'gu');
const [WHOLE, SPLIT] = [pattern(DIRECTIVE), pattern('(?!)')];
const COMMENT_OR_STRING = new RegExp(`${COMMENT}|(${STRING})`, 'g');

/** Never fails, however unfinished the text. A directive is one token unless it is to be split. */
export function* tokenize(text: string, { splitDirectives = false } = {}): Generator<Token> {
  for (const match of text.matchAll(splitDirectives ? SPLIT : WHOLE)) {
    yield { kind: KINDS[match.indexOf(match[0], 1) - 1]!, text: match[0], start: match.index };
  }
}

/** The texts alone of the tokens of code that has no comments. */
export const spellingsOf = (code: string): string[] => code.match(SPLIT) ?? [];

/** Joins continued lines too, so that each directive is one line. */
export const withoutComments = (source: string): string =>
  source.replace(/\\\r?\n/g, '').replace(COMMENT_OR_STRING, (_, string?: string) => string ?? ' ');

const DIRECTIVE_PARTS = /^\s*(?:#|%:)\s*(\w*)\s*(([\p{ID_Continue}$]*)[^]*)/u;

/** Reads `#define N 4` as `define` and `N 4`, of which `N` is the word. All are empty for code. */
export function directiveOf(line: string): { name: string; operand: string; word: string } {
  const [, name = '', operand = '', word = ''] = DIRECTIVE_PARTS.exec(line) ?? [];
  return { name, operand: operand.trimEnd(), word };
}

export const endOf = (token: Token): number => token.start + token.text.length;

export const isCode = ({ kind, text }: Token): boolean =>
  kind !== 'comment' && kind !== 'directive' && text.trim() !== '';

/** The index of the last item that starts before `offset`, or -1. */
export const indexBefore = (items: readonly { start: number }[], offset: number): number =>
  search(0, items.length, (i) => items[i]!.start >= offset) - 1;
