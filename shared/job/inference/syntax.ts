import { closerOf } from '../../c/tokens';
import { BUILTIN_TYPES } from '../../types/builtin';

/**
 * A statement or an expression. `op` is the operator as C spells it, with `u` before a unary one,
 * or one of: number, name, call, index, member, cast, declare, block, if, loop, return, jump, unread.
 */
export interface Tree {
  readonly op: string;
  readonly args: readonly Tree[];
  /** The number, or the name of the variable or function. */
  readonly text?: string;
  /** The words of the type of a cast or a declaration, `*` included. */
  readonly type?: readonly string[];
}

const LEVELS = [
  ',',
  '= += -= *= /= %= &= |= ^= <<= >>=',
  '?',
  ...['||', '&&', '|', '^', '&', '== !=', '< > <= >=', '<< >>', '+ -', '* / %'],
];
const PRECEDENCE = new Map(LEVELS.flatMap((ops, i) => ops.split(' ').map((op) => [op, i])));
const ASSIGNMENT = 1;
const TYPE_WORD =
  /^(?:(?:__)?(?:global|local|constant|private|restrict)|const|volatile|(?:un)?signed|struct|union|enum|void|bool|\w+_t)$/;

const isName = (token = '') => /^[A-Za-z_]/.test(token);
const isTypeWord = (token = '') => BUILTIN_TYPES.has(token) || TYPE_WORD.test(token);
const tree = (op: string, ...args: Tree[]): Tree => ({ op, args });
const ONE: Tree = { op: 'number', text: '1', args: [] };
const NOTHING = tree('block');

export const isAssignment = (op: string): boolean => PRECEDENCE.get(op) === ASSIGNMENT;

/** Reads enough of C to follow indices. A statement that it cannot read becomes `unread`. */
class Parser {
  private at = 0;

  constructor(private readonly tokens: readonly string[]) {}

  statement(): Tree {
    const start = this.at;
    try {
      return this.knownStatement();
    } catch {
      this.at = this.tokens.indexOf(';', start) + 1 || this.tokens.length;
      return tree('unread');
    }
  }

  private peek = (ahead = 0) => this.tokens[this.at + ahead];

  private accept(token: string): boolean {
    return this.peek() === token && ++this.at > 0;
  }

  private before<T>(value: T, closer: string): T {
    if (!this.accept(closer)) throw new SyntaxError(`Expected ${closer}`);
    return value;
  }

  private optional = (closer: string) =>
    this.before(this.peek() === closer ? NOTHING : this.expression(), closer);

  private knownStatement(): Tree {
    if (this.accept('{')) {
      const statements: Tree[] = [];
      while (this.peek() && !this.accept('}')) statements.push(this.statement());
      return { op: 'block', args: statements };
    }
    if (this.accept('if') || this.accept('switch')) {
      const [test, yes] = [this.primary(), this.statement()];
      return tree('if', test, yes, this.accept('else') ? this.statement() : NOTHING);
    }
    if (this.accept('for') && this.accept('(')) {
      const [first, test, step] = [this.statement(), this.optional(';'), this.optional(')')];
      return tree('block', first, tree('loop', test, this.statement(), step));
    }
    if (this.accept('while')) return tree('loop', this.primary(), this.statement(), NOTHING);
    if (this.accept('do')) {
      const body = this.before(this.statement(), 'while');
      return tree('block', body, tree('loop', this.optional(';'), body, NOTHING));
    }
    if (this.accept('return')) return tree('return', this.optional(';'));
    if (this.accept('break') || this.accept('continue')) return this.before(tree('jump'), ';');
    if (this.accept('case') || this.accept('default')) return tree('case', this.optional(':'));
    const typed = isName(this.peek()) && isName(this.peek(this.peek(1) === '*' ? 2 : 1));
    return typed || isTypeWord(this.peek()) ? this.declaration() : this.optional(';');
  }

  /** Each `declare` holds the initial value, then the lengths of an array. */
  private declaration(): Tree {
    const declared: Tree[] = [];
    let base: string[] = [];
    do {
      const type = [...base];
      while (isName(this.peek()) || this.peek() === '*') type.push(this.tokens[this.at++]!);
      const text = type.pop();
      base = type.filter((word) => word !== '*');
      const lengths: Tree[] = [];
      while (this.accept('[')) lengths.push(this.optional(']'));
      const value = this.accept('=') ? this.expression(ASSIGNMENT) : NOTHING;
      declared.push({ op: 'declare', text, type, args: [value, ...lengths] });
    } while (this.accept(','));
    return this.before(tree('block', ...declared), ';');
  }

  private expression(least = 0): Tree {
    let left = this.unary();
    for (let level; (level = PRECEDENCE.get(this.peek()!) ?? -1) >= least;) {
      const op = this.tokens[this.at++]!;
      if (op === '?') left = tree(op, left, this.optional(':'), this.expression(level));
      else left = tree(op, left, this.expression(level === ASSIGNMENT ? level : level + 1));
    }
    return left;
  }

  private unary(): Tree {
    if (this.accept('++')) return tree('+=', this.unary(), ONE);
    if (this.accept('--')) return tree('-=', this.unary(), ONE);
    const op = ['-', '+', '!', '~', '*', '&'].find((sign) => this.accept(sign));
    if (op) return tree(`u${op}`, this.unary());
    const typedef = isName(this.peek(1)) && this.peek(2) === ')' && /^\w/.test(this.peek(3) ?? '');
    if (this.peek() !== '(' || !(typedef || isTypeWord(this.peek(1)))) return this.postfix();
    const close = closerOf(this.tokens, this.at);
    const type = this.tokens.slice(this.at + 1, close);
    this.at = close + 1;
    return { op: 'cast', type, args: [this.unary()] };
  }

  private list(closer: string): Tree[] {
    const items: Tree[] = [];
    while (!this.accept(closer)) {
      items.push(this.expression(ASSIGNMENT));
      this.accept(',');
    }
    return items;
  }

  private postfix(): Tree {
    for (let node = this.primary(); ;) {
      if (this.accept('[')) node = tree('index', node, this.optional(']'));
      else if (this.accept('(')) node = { op: 'call', text: node.text, args: this.list(')') };
      else if (this.accept('.')) node = { ...this.primary(), op: 'member', args: [node] };
      else if (this.accept('->'))
        node = { ...this.primary(), op: 'member', args: [tree('u*', node)] };
      else if (this.accept('++')) node = tree('-', tree('+=', node, ONE), ONE);
      else if (this.accept('--')) node = tree('+', tree('-=', node, ONE), ONE);
      else return node;
    }
  }

  private primary(): Tree {
    if (this.accept('(')) return this.optional(')');
    if (this.accept('{')) return { op: 'call', args: this.list('}') };
    const text = this.tokens[this.at++] ?? '';
    if (/^\.?\d/.test(text)) return { op: 'number', text, args: [] };
    if (/^[\w"']/.test(text)) return { op: 'name', text, args: [] };
    throw new SyntaxError(`Unexpected ${text}`);
  }
}

export const parseBody = (tokens: readonly string[]): Tree => new Parser(tokens).statement();

export function* nodesOf(node: Tree): Generator<Tree> {
  yield node;
  for (const child of node.args) yield* nodesOf(child);
}
