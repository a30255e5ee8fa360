const TOKEN =
  /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\.?\d(?:[eE][+-]|[\w.])*|\w+|##|->|\+\+|--|&&|\|\||(?:<<|>>|[-+*/%&|^<>=!])=?|\S/g;
const COMMENT_OR_STRING = /("(?:\\.|[^"\\\n])*")|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;
const DEFINE = /^\s*#\s*define\s+(\w+)(?:\(([^)]*)\))?(.*)/;
const MAX_TOKENS = 500_000;
const MAX_MACRO_DEPTH = 32;
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };

interface Macro {
  readonly params?: readonly string[];
  readonly body: readonly string[];
}

const split = (text: string): string[] => text.match(TOKEN) ?? [];

/** The index of the bracket that closes the one at `open`. */
export function closerOf(tokens: readonly string[], open: number): number {
  const opener = tokens[open]!;
  for (let i = open, depth = 0; i < tokens.length; i++) {
    if (tokens[i] === opener) depth++;
    else if (tokens[i] === CLOSERS[opener] && --depth === 0) return i;
  }
  return tokens.length;
}

export function splitAtCommas(tokens: readonly string[]): string[][] {
  const parts: string[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    if ('([{'.includes(token)) depth++;
    if (')]}'.includes(token)) depth--;
    if (token === ',' && depth === 0) parts.push([]);
    else parts.at(-1)!.push(token);
  }
  return parts;
}

function substitute({ params = [], body }: Macro, args: readonly string[][]): string[] {
  const tokens = body.flatMap((token) => args[params.indexOf(token)] ?? token);
  return tokens.includes('##') ? split(tokens.join(' ').replaceAll(' ## ', '')) : tokens;
}

/** The tokens of OpenCL C source, with its macros expanded. Both sides of an `#if` are kept. */
export function tokensOf(source: string): string[] {
  const macros = new Map<string, Macro>();
  const code = source
    .replace(/\\\r?\n/g, '')
    .replace(COMMENT_OR_STRING, (_, string?: string) => string ?? ' ')
    .replace(/^[ \t\uFEFF]*#.*/gm, (line) => {
      const [, name, params, body] = DEFINE.exec(line) ?? [];
      // The first wins, as it does when a default stands inside #ifndef.
      if (name && !macros.has(name)) {
        macros.set(name, { params: params?.split(',').map((p) => p.trim()), body: split(body!) });
      }
      return '';
    });

  const output: string[] = [];
  let budget = MAX_TOKENS;
  const expand = (tokens: readonly string[], active: readonly string[]) => {
    for (let i = 0; i < tokens.length && budget-- > 0; i++) {
      const name = tokens[i]!;
      const macro = active.length < MAX_MACRO_DEPTH && !active.includes(name) && macros.get(name);
      if (name === '__attribute__') {
        i = closerOf(tokens, i + 1);
      } else if (!macro || (macro.params && tokens[i + 1] !== '(')) {
        output.push(name);
      } else {
        const end = macro.params ? closerOf(tokens, i + 1) : i;
        expand(substitute(macro, splitAtCommas(tokens.slice(i + 2, end))), [...active, name]);
        i = end;
      }
    }
  };
  expand(split(code), []);
  return output;
}

export interface FunctionText {
  readonly params: readonly string[];
  /** With its braces. */
  readonly body: readonly string[];
}

export function functionsOf(tokens: readonly string[]): Map<string, FunctionText> {
  const functions = new Map<string, FunctionText>();
  for (let i = 1; i < tokens.length; i++) {
    if (tokens[i] !== '(') continue;
    const close = closerOf(tokens, i);
    const end = tokens[close + 1] === '{' ? closerOf(tokens, close + 1) : close;
    if (end > close) {
      const params = splitAtCommas(tokens.slice(i + 1, close)).map(
        (param) => param[param.includes('[') ? param.indexOf('[') - 1 : param.length - 1] ?? '',
      );
      functions.set(tokens[i - 1]!, { params, body: tokens.slice(close + 1, end + 1) });
    }
    i = end;
  }
  return functions;
}
