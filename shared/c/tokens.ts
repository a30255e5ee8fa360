const TOKEN =
  /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\.?\d(?:[eE][+-]|[\w.])*|\w+|##|->|\+\+|--|&&|\|\||(?:<<|>>|[-+*/%&|^<>=!])=?|\S/g;
const COMMENT_OR_STRING = /("(?:\\.|[^"\\\n])*"|'\\?"')|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;
const MACRO = /^\s*(define|undef)\s+(\w+)(?:\(([^)]*)\))?(.*)/;
const MAX_TOKENS = 2_000_000;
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

/** Joins continued lines too. */
export const withoutComments = (source: string): string =>
  source.replace(/\\\r?\n/g, '').replace(COMMENT_OR_STRING, (_, string?: string) => string ?? ' ');

class Expander {
  readonly macros = new Map<string, Macro>();
  private budget = MAX_TOKENS;

  expand(tokens: readonly string[], active: readonly string[], output: string[] = []): string[] {
    for (let i = 0; i < tokens.length && this.budget-- > 0; i++) {
      const name = tokens[i]!;
      const open = active.length < MAX_MACRO_DEPTH && !active.includes(name);
      const macro = open && this.macros.get(name);
      if (!macro || (macro.params && tokens[i + 1] !== '(')) {
        output.push(name);
        continue;
      }
      const end = macro.params ? closerOf(tokens, i + 1) : i;
      const body = this.substitute(macro, splitAtCommas(tokens.slice(i + 2, end)), active);
      this.expand(body, [...active, name], output);
      i = end;
    }
    return output;
  }

  private substitute({ params = [], body }: Macro, args: string[][], active: readonly string[]) {
    const argument = (token: string) => {
      if (token !== '__VA_ARGS__') return args[params.indexOf(token)];
      return args.slice(params.length - 1).flatMap((arg, i) => (i ? [',', ...arg] : arg));
    };
    const tokens = body.flatMap((token, i) => {
      const given = argument(token);
      const pasted = body[i - 1] === '##' || body[i + 1] === '##';
      // The empty name counts towards the depth, and hides no macro.
      return !given ? token : pasted ? given : this.expand(given, [...active, '']);
    });
    return tokens.includes('##') ? split(tokens.join(' ').replace(/ ?## ?/g, '')) : tokens;
  }
}

function withoutAttributes(tokens: readonly string[]): string[] {
  const kept: string[] = [];
  for (let i = 0; i < tokens.length; i++) {
    if (/^(__attribute(__)?|_Pragma|_Alignas)$/.test(tokens[i]!)) i = closerOf(tokens, i + 1);
    else kept.push(tokens[i]!);
  }
  return kept;
}

/** The tokens of OpenCL C source, with its macros expanded. Both sides of an `#if` are kept. */
export function tokensOf(source: string, { attributes = false } = {}): string[] {
  const expander = new Expander();
  const { macros } = expander;
  const output: string[] = [];
  let code = '';
  const flush = () => {
    expander.expand(split(code), [], output);
    code = '';
  };
  withoutComments(source)
    .split(/^[ \t\uFEFF]*#(.*)/m)
    .forEach((part, i) => {
      if (i % 2 === 0) return void (code += part);
      const [, directive, name, params, body] = MACRO.exec(part) ?? [];
      if (!name) return;
      flush();
      if (directive === 'undef') macros.delete(name);
      // The first wins, as it does when a default stands inside #ifndef.
      else if (!macros.has(name)) {
        macros.set(name, { params: params?.split(',').map((p) => p.trim()), body: split(body!) });
      }
    });
  flush();
  return attributes ? output : withoutAttributes(output);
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
