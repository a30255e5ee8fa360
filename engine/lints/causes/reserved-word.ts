import { isCode, tokenize, type Token } from '../../../shared/c/lexer';
import type { Analysis } from '../../clang/analysis';
import { errorsOf } from '../code';
import type { Subject } from '../finding';
import type { Cause } from './cause';

/** Ordinary names in C, and what each is in OpenCL C. */
const KEYWORDS = new Map([
  ['kernel', 'marks a kernel'],
  ['half', 'is the 16-bit floating-point type'],
  ['pipe', 'declares a pipe'],
  ['vec_step', 'is an operator'],
  ...['global', 'local', 'constant', 'private', 'generic'].map(
    (word) => [word, 'names an address space'] as const,
  ),
  ...['read_only', 'write_only', 'read_write'].map(
    (word) => [word, "states an image's access"] as const,
  ),
]);
const QUALIFIER =
  /^(?:const|volatile|static|typedef|inline|(?:__)?(?:global|local|constant|private|generic))$/;

const isWord = (token?: Token) => token?.kind === 'word';

/** Tells the word in a name's place from the keyword, by its neighbours. */
function standsAsName(tokens: readonly Token[], i: number): boolean {
  const [before, previous, word, next, after] = [-2, -1, 0, 1, 2].map((step) => tokens[i + step]);
  if (isWord(next)) return false;
  if (word!.text !== 'half') return true;
  if (QUALIFIER.test(previous?.text ?? '')) return false;
  if (next?.text === '*') return after?.text !== ')' && !/^[;{}]$/.test(previous?.text ?? ';');
  if (previous?.text !== '(' || next?.text !== ')') return true;
  return isWord(before)
    ? !/^(?:sizeof|return|vec_step)$/.test(before!.text)
    : !/^[\w(]/.test(after?.text ?? '');
}

function isDeclared(tokens: readonly Token[], i: number): boolean {
  const [previous, next] = [tokens[i - 1], tokens[i + 1]];
  const afterType = previous?.text === '*' || (isWord(previous) && previous!.text !== 'return');
  return standsAsName(tokens, i) && (afterType ? /^[=,;()[]$/ : /^=$/).test(next?.text ?? '');
}

/** For each token, the index at which the names declared there go out of scope, at the latest. */
function scopeEnds(tokens: readonly Token[]): number[] {
  const ends = tokens.map(() => tokens.length);
  let [depth, start, isFunction] = [0, 0, false];
  tokens.forEach(({ text }, i) => {
    if (text === '{' && !depth++) isFunction = tokens[i - 1]?.text === ')';
    if (text === ';' && !depth) start = i;
    if (text !== '}' || --depth) return;
    const parameters = tokens.findIndex((token, at) => at > start && token.text === '(');
    if (isFunction) ends.fill(i, parameters, i);
    start = i;
  });
  return ends;
}

function causesIn(analysis: Analysis, file: string): Cause[] {
  const { text } = analysis;
  const errors = errorsOf(analysis).filter(({ place }) => place!.file === file);
  const tokens = [...tokenize(text.latin1(file))].filter(isCode);
  const ends = scopeEnds(tokens);
  const taken = new Set<number>();
  return tokens.flatMap(({ text: word }, i) => {
    if (!KEYWORDS.has(word) || taken.has(i) || !isDeclared(tokens, i)) return [];
    const uses = tokens.slice(i, ends[i]).flatMap((token, step) => {
      if (token.text !== word || !standsAsName(tokens, i + step)) return [];
      taken.add(i + step);
      return text.tokenAt(file, token.start, word.length);
    });
    const own = errors.filter(({ place }) => uses.some(({ line }) => line === place!.line));
    if (!own.length) return [];
    let name = `${word}_`;
    while (text.names.some((one) => text.latin1(one).includes(name))) name += '_';
    return {
      at: uses[0]!,
      message: `'${word}' is a keyword in OpenCL C, so it can't be a name. It ${KEYWORDS.get(word)}.`,
      cures: [
        { title: `Rename it to ${name}`, edits: uses.map((token) => ({ token, text: name })) },
      ],
      errors: own,
    };
  });
}

export const reservedWord = ({ analysis }: Subject): Cause[] =>
  [...new Set(errorsOf(analysis).map(({ place }) => place!.file))].flatMap((file) =>
    causesIn(analysis, file),
  );
