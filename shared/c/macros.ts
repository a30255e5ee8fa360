import { directiveOf, spellingsOf, withoutComments } from './lexer';

const MAX_TOKENS = 2_000_000;
const MAX_DEPTH = 32;

interface Macro {
  readonly params?: readonly string[];
  readonly body: readonly string[];
}

/** The arguments in the parentheses that open at `open`, and the index of the one that closes. */
function argumentsAt(tokens: readonly string[], open: number): [string[][], number] {
  const args: string[][] = [[]];
  let end = open + 1;
  for (let depth = 0; end < tokens.length; end++) {
    if (tokens[end] === '(') depth++;
    if (tokens[end] === ')' && --depth < 0) break;
    if (tokens[end] === ',' && !depth) args.push([]);
    else args.at(-1)!.push(tokens[end]!);
  }
  return [args, end];
}

/** Expands macros in lines that have no comments. Its caller decides about `#if` and `#include`. */
export class Expander {
  readonly macros = new Map<string, Macro>();
  private readonly output: string[] = [];
  private code = '';
  private budget = MAX_TOKENS;

  read(line: string): void {
    const { name, operand, word } = directiveOf(line);
    if (!name) this.code += `${line}\n`;
    if (!['define', 'undef', 'pragma'].includes(name)) return;
    this.flush();
    if (name === 'pragma') this.output.push(line);
    if (name === 'undef') this.macros.delete(word);
    if (name !== 'define') return;
    const [head = '', params] = /^[\p{ID_Continue}$]+(?:\(([^)]*)\))?/u.exec(operand) ?? [];
    const body = spellingsOf(operand.slice(head.length));
    this.macros.set(word, { params: params?.split(',').map((param) => param.trim()), body });
  }

  /** What has been read since the last call. A line a token, so a stray quote swallows nothing. */
  finish(): string {
    this.flush();
    return this.output.splice(0).join('\n');
  }

  private flush(): void {
    this.expand(spellingsOf(this.code), [], this.output);
    this.code = '';
  }

  private expand(tokens: readonly string[], active: readonly string[], output: string[] = []) {
    for (let i = 0; i < tokens.length && this.budget-- > 0; i++) {
      const name = tokens[i]!;
      const macro = active.length < MAX_DEPTH && !active.includes(name) && this.macros.get(name);
      if (!macro || (macro.params && tokens[i + 1] !== '(')) {
        output.push(name);
        continue;
      }
      const [args, end] = macro.params ? argumentsAt(tokens, i + 1) : [[], i];
      this.expand(this.substitute(macro, args, active), [...active, name], output);
      i = end;
    }
    return output;
  }

  private substitute({ params = [], body }: Macro, args: string[][], active: readonly string[]) {
    const argument = (token: string) => {
      if (token !== '__VA_ARGS__') return args[params.indexOf(token)];
      return args.slice(params.length - 1).flatMap((arg, i) => (i ? [',', ...arg] : arg));
    };
    const tokens = body.flatMap((token, i): string | string[] => {
      const given = argument(token);
      const pasted = body[i - 1] === '##' || body[i + 1] === '##';
      // The empty name counts towards the depth, and hides no macro.
      return !given ? token : pasted ? given : this.expand(given, [...active, '']);
    });
    return tokens.includes('##') ? spellingsOf(tokens.join(' ').replace(/ ?## ?/g, '')) : tokens;
  }
}

/** Keeps both sides of an `#if`. A macro's first definition wins, as it does over a default. */
export function expandMacros(source: string): string {
  const expander = new Expander();
  for (const line of withoutComments(source).split(/\r\n?|\n/)) {
    const { name, word } = directiveOf(line);
    if (name !== 'define' || !expander.macros.has(word)) expander.read(line);
  }
  return expander.finish();
}
