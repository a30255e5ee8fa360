import { BUILTIN_TYPES } from '../types/builtin';
import { endOf, isCode, type Token } from './lexer';
import type { Node } from './tree';

export const QUALIFIER =
  /^(?:__)?(?:kernel|global|local|constant|private|generic|read_only|write_only|read_write|const|volatile|restrict|static|inline|extern|register|typedef|extension__)(?:__)?$/;
const TYPE =
  /^(?:struct|union|enum|void|bool|(?:un)?signed|(?:size|ptrdiff|u?intptr|sampler|image\dd\w*)_t)$/;
const KEYWORD = /^(?:return|goto|case|default|else|do|if|for|while|switch|break|continue)$/;
const ATTRIBUTE = /^(?:__attribute(?:__)?|_Pragma|_Alignas)$/;
/** Twice as deep as Clang lets brackets go. */
const MAX_DEPTH = 512;

/** The last token of any parentheses that open at `open`. Unclosed ones end with the statement. */
function closerOf(tokens: readonly Token[], open: number): number {
  let end = open;
  for (let depth = 0; end < tokens.length && !';{}'.includes(tokens[end]!.text); end++) {
    if (tokens[end]!.text === '(') depth++;
    if (!depth) break;
    if (tokens[end]!.text === ')' && !--depth) return end;
  }
  return end - 1;
}

type Reader = (cursor: Cursor) => Node;

/** The parser's place in the code. It steps over attributes, which may stand anywhere. */
export class Cursor {
  private readonly tokens: Token[] = [];
  /** Of each token. Attributes count towards a word after them, or else the token before. */
  private readonly spans: [start: number, end: number][] = [];
  private at = 0;
  private depth = 0;
  /** Something was amiss, and no `unread` says so yet. */
  private stumbled = false;
  /** Of what has been read. What is unfinished reaches up to the next token. */
  end = 0;

  constructor(tokens: Iterable<Token>) {
    const code = [...tokens].filter(isCode);
    for (let i = 0; i < code.length; i++) {
      const { start } = code[i]!;
      while (ATTRIBUTE.test(code[i]?.text ?? '')) i = closerOf(code, i + 1) + 1;
      const [token, last] = [code[i], this.spans.at(-1)];
      if (last && token?.kind !== 'word') last[1] = endOf(code[i - 1]!);
      if (!token) break;
      this.tokens.push(token);
      this.spans.push([start, endOf(token)]);
    }
  }

  start = () => this.spans[this.at]?.[0] ?? this.end;
  token = (ahead = 0): Token | undefined => this.tokens[this.at + ahead];
  peek = (ahead = 0) => this.token(ahead)?.text ?? '';

  /** A name, a type or a qualifier. */
  isWord = (ahead = 0) => this.token(ahead)?.kind === 'word' && !KEYWORD.test(this.peek(ahead));
  isName = (ahead = 0) => this.isWord(ahead) && !this.startsType(ahead);
  startsType(ahead = 0): boolean {
    const word = this.peek(ahead);
    return BUILTIN_TYPES.has(word) || TYPE.test(word) || QUALIFIER.test(word);
  }

  take(): Token {
    this.end = this.spans[this.at]![1];
    return this.tokens[this.at++]!;
  }

  /** Gives the tokens inside them. */
  takeParentheses(): string[] {
    const length = closerOf(this.tokens, this.at) + 1 - this.at;
    return Array.from({ length }, () => this.take().text).slice(1, -1);
  }

  accept = (text: string) => this.peek() === text && !!this.take();

  /** Gives `value`, whether or not the closer follows it. */
  before<T>(value: T, closer: string): T {
    if (!this.accept(closer)) this.stumble();
    return value;
  }

  /** A node from `start` to here. */
  node(op: string, start: number, args: readonly Node[] = [], text = ''): Node {
    return { op, args, text, start: Math.min(start, this.end), end: this.end };
  }

  empty = () => this.node('empty', this.end);

  stumble(): Node {
    this.stumbled = true;
    this.end = this.token()?.start ?? this.end;
    return this.node('unread', this.end);
  }

  /** All recursion passes through here, so that no text can use up the stack. */
  nested(read: Reader): Node {
    const node = this.depth++ < MAX_DEPTH ? read(this) : this.stumble();
    this.depth--;
    return node;
  }

  /** Reads up to one of `stops`. It skips what starts no item, and puts `unread` before a bad one. */
  items(stops: readonly string[], read: Reader, separator = ''): Node[] {
    const nodes: Node[] = [];
    while (this.token() && !stops.includes(this.peek())) {
      const from = this.at;
      const node = this.nested(read);
      if (this.stumbled || this.at === from) nodes.push(this.node('unread', node.start));
      if (this.at === from) this.take();
      else nodes.push(node);
      if (separator) this.accept(separator);
      this.stumbled = false;
    }
    return nodes;
  }

  /** What stands between commas up to a closer. An unclosed `(` costs only its own statement. */
  list(closer: ')' | '}', read: Reader): Node[] {
    const stops = closer === ')' ? [')', ';', '{', '}'] : ['}'];
    return this.before(this.items(stops, read, ','), closer);
  }
}
