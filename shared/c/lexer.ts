export interface Token {
  readonly kind: 'comment' | 'string' | 'number' | 'word' | 'directive' | 'symbol';
  readonly text: string;
  readonly start: number;
}

const COMMENT = String.raw`\/\/(?:\\\r?\n|.)*|\/\*[^]*?(?:\*\/|$(?![^]))`;
const STRING = String.raw`"(?:\\\r?\n|\\.|[^"\\\r\n])*"?|'(?:\\.|[^'\\\r\n])+'`;
const NUMBER = String.raw`\.?\d(?:[eEpP][+-]|[\w.])*`;
const WORD = String.raw`[\p{L}_][\p{L}\d_]*`;
/** Up to the end of the line, or to a comment that ends it. */
const DIRECTIVE = String.raw`#(?:\\\r?\n|${STRING}|\/\*.*?\*\/|(?!\/[/*]).)*`;

const KINDS = ['comment', 'string', 'number', 'word', 'directive', 'symbol'] as const;

// Not \S for the last: a pasted no-break space must come out as a token.
const pattern = (directive: string) =>
  new RegExp(
    String.raw`(${COMMENT})|(${STRING})|(${NUMBER})|(${WORD})|(${directive})|(->|[^ \t\r\n\f\v])`,
    'gu',
  );
const [WHOLE, SPLIT] = [pattern(DIRECTIVE), pattern('(?!)')];

/** Never fails, however unfinished the text. A directive is one token unless it is to be split. */
export function tokenize(text: string, { splitDirectives = false } = {}): Token[] {
  return Array.from(text.matchAll(splitDirectives ? SPLIT : WHOLE), (match) => ({
    kind: KINDS[match.indexOf(match[0], 1) - 1]!,
    text: match[0],
    start: match.index,
  }));
}

export const endOf = (token: Token): number => token.start + token.text.length;

export const isCode = ({ kind }: Token): boolean => kind !== 'comment' && kind !== 'directive';

/** The index of the last token that starts before `offset`, or -1. */
export function indexBefore(tokens: readonly Token[], offset: number): number {
  let [low, high] = [0, tokens.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (tokens[middle]!.start < offset) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

const OPENERS = new Map([
  [')', '('],
  [']', '['],
  ['}', '{'],
]);

/**
 * For each bracket, the index of its partner. A `(` or `[` that is still open at a brace is
 * partnered with the token before it, so that one unfinished line costs only its own block.
 */
export function matchBrackets(tokens: readonly Token[]): Int32Array {
  const partners = new Int32Array(tokens.length).fill(-1);
  const open: number[] = [];
  const top = () => tokens[open.at(-1) ?? -1]?.text;
  tokens.forEach(({ text }, i) => {
    if (text === '}') while (open.length && top() !== '{') partners[open.pop()!] = i - 1;
    if (text === '(' || text === '[' || text === '{') open.push(i);
    else if (open.length && OPENERS.get(text) === top()) partners[(partners[i] = open.pop()!)] = i;
  });
  for (const i of open) partners[i] = tokens.length - 1;
  return partners;
}
