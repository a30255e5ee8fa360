import { endOf, tokenize } from '../../shared/c/lexer';

/** For one `#include`. Past these, the compiler reports the header as not found. */
const MAX_CHOICES = 5000;
const MAX_EXPANSIONS = 500;

export interface HeaderName {
  readonly name: string;
  readonly quoted: boolean;
}

/** Each macro's distinct definitions, as the text after its name: ` 4` or `(x) #x`. */
export type Definitions = ReadonlyMap<string, readonly string[]>;

/** Which of its definitions each macro has, by index. -1 stands for none. */
export type Choice = ReadonlyMap<string, number>;

/** `spaced` says that white space comes before it, which a stringified name keeps. */
interface Piece {
  readonly text: string;
  readonly spaced: boolean;
  /** The macros that it came from, which it can't invoke again. */
  readonly hidden: readonly string[];
}

/** Reads the `"name"` or `<name>` that a text begins with. */
export function headerNameIn(text: string): HeaderName | undefined {
  const [, quoted, angled] = /^(?:"([^"]+)"|<([^>]+)>)/.exec(text) ?? [];
  return quoted || angled ? { name: (quoted ?? angled)!, quoted: !!quoted } : undefined;
}

function piecesOf(code: string): Piece[] {
  const tokens = [...tokenize(code, { splitDirectives: true })];
  return tokens.map(({ text, start }, i) => ({
    text,
    spaced: i > 0 && start > endOf(tokens[i - 1]!),
    hidden: [],
  }));
}

const spell = (pieces: readonly Piece[]) =>
  pieces.map(({ text, spaced }, i) => (spaced && i ? ` ${text}` : text)).join('');

const spacedAs = (pieces: readonly Piece[], { spaced }: Piece) =>
  pieces.map((piece, i) => (i ? piece : { ...piece, spaced }));

/** Takes a call's arguments off the front of `rest`. The last one takes any further commas. */
function takeArguments(rest: Piece[], count: number): Piece[][] {
  const args: Piece[][] = [[]];
  rest.shift();
  for (let depth = 0, piece; (piece = rest.shift());) {
    if (piece.text === '(') depth++;
    if (piece.text === ')' && --depth < 0) break;
    if (piece.text === ',' && !depth && args.length < count) args.push([]);
    else args.at(-1)!.push(piece);
  }
  return args;
}

/** Expands a line to the letter, with `#` and `##`. */
function expandLine(line: string, definitionOf: (name: string) => string | undefined): string {
  let budget = MAX_EXPANSIONS;

  function substitute(body: readonly Piece[], argument: (name?: string) => Piece[] | undefined) {
    const result: Piece[] = [];
    for (const [i, piece] of body.entries()) {
      const [before, after] = [body[i - 1], body[i + 1]];
      if (piece.text === '##' || (piece.text === '#' && argument(after?.text))) continue;
      const given = argument(piece.text);
      const pasted = before?.text === '##';
      if (given && before?.text === '#') {
        result.push({ ...before, text: `"${spell(given)}"` });
        continue;
      }
      const pieces = given && !pasted && after?.text !== '##' ? expand(given) : (given ?? [piece]);
      // An empty argument leaves an empty piece, for `##` to paste to.
      const [first = { ...piece, text: '' }, ...others] = spacedAs(pieces, piece);
      const left = pasted && result.pop();
      result.push(left ? { ...left, text: left.text + first.text } : first, ...others);
    }
    return result.filter(({ text }) => text);
  }

  function expand(pieces: readonly Piece[]): Piece[] {
    const [rest, result] = [[...pieces], [] as Piece[]];
    for (let piece; (piece = rest.shift());) {
      const open = budget > 0 && rest.length < MAX_EXPANSIONS && !piece.hidden.includes(piece.text);
      const definition = open ? definitionOf(piece.text) : undefined;
      const [head = '', list] = /^\(([^)]*)\)/.exec(definition ?? '') ?? [];
      if (definition === undefined || (head && rest[0]?.text !== '(')) {
        result.push(piece);
        continue;
      }
      budget--;
      const params = list?.split(',').map((param) => /\w+/.exec(param)?.[0] ?? '__VA_ARGS__') ?? [];
      const args = head ? takeArguments(rest, params.length) : [];
      const argument = (name = '') =>
        params.includes(name) ? (args[params.indexOf(name)] ?? []) : undefined;
      const hidden = [...piece.hidden, piece.text];
      const body = substitute(piecesOf(definition.slice(head.length)), argument);
      const made = body.map((inner) => ({ ...inner, hidden: [...inner.hidden, ...hidden] }));
      rest.unshift(...spacedAs(made, piece).slice(0, MAX_EXPANSIONS));
    }
    return result;
  }

  return spell(expand(piecesOf(line)));
}

/**
 * Every text that macros may make of `operand`, and the definitions that lead to each. Only the
 * compiler knows which `#if`s hold, so each macro is tried with each definition, and with none.
 */
export function possibleExpansions(operand: string, definitions: Definitions) {
  const expansions: { readonly line: string; readonly choice: Choice }[] = [];
  const pending: Choice[] = [new Map()];
  for (let i = 0; i < Math.min(pending.length, MAX_CHOICES); i++) {
    const choice = new Map(pending[i]);
    const line = expandLine(operand, (macro) => {
      const all = definitions.get(macro);
      if (all && !choice.has(macro)) {
        for (let other = all.length - 1; other >= -1; other--) {
          if (other && pending.length < MAX_CHOICES)
            pending.push(new Map(choice).set(macro, other));
        }
        choice.set(macro, 0);
      }
      return all?.[choice.get(macro)!];
    });
    expansions.push({ line, choice });
  }
  return expansions;
}
