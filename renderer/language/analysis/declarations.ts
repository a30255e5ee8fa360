import { endOf, isCode, matchBrackets, type Token } from '../../../shared/c/lexer';
import { BUILTINS } from '../../../shared/language/builtins';
import type { Declared, Span, SymbolKind } from '../../../shared/language/model';

const QUALIFIER =
  /^(?:__)?(?:kernel|global|local|constant|private|generic|read_only|write_only|read_write|const|volatile|restrict|static|inline|extern|register|typedef|pipe)(?:__)?$/;
const TAG = /^(?:struct|union|enum)$/;
const STATEMENT = /^(?:return|goto|case|else|do|if|for|while|switch|break|continue|sizeof)$/;
const MAX_DEPTH = 200;

/** Where declarations go, and what they are there. */
interface Context {
  readonly into: Declared[];
  readonly kind: SymbolKind;
  /** The offset at which their scope ends. Absent at file level. */
  readonly until?: number;
  readonly depth: number;
}

/**
 * Finds declarations by their shape, words and then a name, so it needs no list of types and
 * survives unfinished code. It does not expand macros, and reads both sides of an `#if`.
 */
class Reader {
  readonly found: Declared[] = [];
  private readonly partners: Int32Array;

  constructor(private readonly tokens: readonly Token[]) {
    this.partners = matchBrackets(tokens);
  }

  private text = (i: number) => this.tokens[i]?.text ?? '';
  private isWord = (i: number) => this.tokens[i]?.kind === 'word';
  private endAt = (i: number) => endOf(this.tokens[Math.min(i, this.tokens.length - 1)]!);
  /** The token after `i`, or after the brackets that open there. */
  private next = (i: number) => Math.max(i, this.partners[i] ?? i) + 1;

  private print(from: number, to: number): string {
    let printed = '';
    for (let i = from; i < to && i < this.tokens.length; i++) {
      const spaced = i > from && this.tokens[i]!.start > this.endAt(i - 1);
      printed += (spaced ? ' ' : '') + (this.text(i) === '{' ? '{…}' : this.text(i));
      if (this.text(i) === '{') i = this.next(i) - 1;
    }
    return printed.replaceAll('( ', '(');
  }

  private skipTo(i: number, end: number, stops: string): number {
    while (i < end && !stops.includes(this.text(i))) i = this.next(i);
    return Math.min(i, end);
  }

  private skipAttributes(i: number): number {
    while (this.text(i) === '__attribute__') i = this.next(i + 1);
    return i;
  }

  /** Reads the statements between two tokens. */
  block(from: number, end: number, context: Context): void {
    if (context.depth > MAX_DEPTH) return;
    const inner = (last: number) => {
      return { ...context, into: this.found, until: this.endAt(last), depth: context.depth + 1 };
    };
    for (let i = from; i < end;) {
      const after = this.next(i);
      if (this.text(i) === '{') {
        this.block(i + 1, after - 1, inner(after - 1));
        i = after;
      } else if (this.text(i) === 'for' && this.text(i + 1) === '(') {
        const body = this.next(i + 1);
        const last = this.next(this.skipTo(body, end, ';{')) - 1;
        this.declaration(i + 2, body - 1, inner(last));
        i = body;
      } else {
        const rest = this.declaration(i, end, context);
        // A line that is being typed has no semicolon, so the next may start anywhere after a word.
        i = rest ?? (STATEMENT.test(this.text(i)) || !this.isWord(i) ? after : i + 1);
        while (rest === undefined && i < end && !this.mayStart(i)) i = this.next(i);
      }
    }
  }

  private mayStart(i: number): boolean {
    const [text, before] = [this.text(i), this.text(i - 1)];
    if (text === '{' || text === 'for' || ';{}'.includes(before)) return true;
    return before !== '*' && (QUALIFIER.test(text) || BUILTINS.get(text)?.kind === 'type');
  }

  /** Reads `struct Tag { ... }`. */
  private tagged(i: number, context: Context) {
    const at = this.skipAttributes(i + 1);
    const tag = this.isWord(at) ? this.tokens[at] : undefined;
    const open = tag ? at + 1 : at;
    const type = tag && `${this.text(i)} ${tag.text}`;
    if (this.text(open) !== '{') return { type, after: open };
    const after = this.next(open);
    const span: Span = [this.tokens[i]!.start, this.endAt(after - 1)];
    const fields: Declared[] = [];
    if (this.text(i) === 'enum') {
      for (let k = open + 1; k < after - 1; k = this.skipTo(k, after - 1, ',') + 1) {
        const { text: name, start: offset } = this.tokens[k]!;
        const signature = this.print(k, this.skipTo(k, after - 1, ','));
        this.found.push({
          name,
          offset,
          signature,
          kind: 'enumerator',
          span: [offset, this.endAt(k)],
        });
      }
    } else {
      this.block(open + 1, after - 1, { into: fields, kind: 'field', depth: context.depth + 1 });
    }
    if (tag) {
      const { text: name, start: offset } = tag;
      this.found.push({ name, offset, kind: 'struct', span, signature: type!, type, fields });
    }
    return { type, fields, after };
  }

  /** Reads the type, and stops at the first `*` or at the name. */
  private specifiers(i: number, end: number, context: Context) {
    let found: { type?: string; fields?: Declared[] } | undefined;
    while ((i = this.skipAttributes(i)) < end && this.isWord(i)) {
      const word = this.text(i);
      if (STATEMENT.test(word)) return undefined;
      if (TAG.test(word)) {
        const { after, ...tagged } = this.tagged(i, context);
        [found, i] = [tagged, after];
      } else if (QUALIFIER.test(word)) {
        i++;
      } else {
        const following = this.skipAttributes(i + 1);
        const reserved = BUILTINS.get(word)?.kind === 'type';
        if (found && !reserved && !this.isWord(following) && this.text(following) !== '*') break;
        found = { type: word };
        i++;
      }
    }
    return found && { ...found, after: i };
  }

  /** Gives the token after the declaration, or nothing if none starts at `from`. */
  private declaration(from: number, end: number, context: Context): number | undefined {
    const base = this.specifiers(from, end, context);
    if (!base) return undefined;
    const lead = this.print(from, base.after);
    const start = this.tokens[from]!.start;
    for (let i = base.after; ; i++) {
      const first = i;
      while (this.text(i) === '*' || QUALIFIER.test(this.text(i))) i++;
      if (i >= end || !this.isWord(i)) return base.fields || first > base.after ? i : undefined;
      const { text: name, start: offset } = this.tokens[i]!;
      const named = { name, offset, type: base.type, fields: base.fields };
      if (this.text(i + 1) === '(' && context.kind !== 'parameter') {
        return context.until ? undefined : this.function(from, i, named, context);
      }
      const value = this.skipTo(i, end, '=,;{');
      i = this.skipTo(value, end, ',;');
      const shown = /\b(?:__)?const(?:ant)?\b/.test(lead) && i - value < 20 ? i : value;
      context.into.push({
        ...named,
        kind: /\btypedef\b/.test(lead) ? 'type' : context.kind,
        span: [start, this.endAt(i - 1)],
        signature: `${lead} ${this.print(first, shown)}`,
        scope: context.until ? [offset, context.until] : undefined,
      });
      if (this.text(i) !== ',' || i >= end) return i + 1;
    }
  }

  private function(
    from: number,
    at: number,
    named: Pick<Declared, 'name' | 'offset'>,
    outer: Context,
  ) {
    const close = this.next(at + 1) - 1;
    const open = this.skipAttributes(close + 1);
    const forward = this.text(open) !== '{';
    const after = forward ? close + 1 : this.next(open);
    const signature = this.print(from, close + 1);
    const until = this.endAt(after - 1);
    const kind = /\b(?:__)?kernel\b/i.test(this.print(from, at)) ? 'kernel' : 'function';
    this.found.push({
      ...named,
      kind,
      signature,
      forward,
      span: [this.tokens[from]!.start, until],
    });

    const context = { into: this.found, until, depth: outer.depth + 1 };
    for (let i = at + 2; i < close;) {
      const comma = this.skipTo(i, close, ',');
      this.declaration(i, comma, { ...context, kind: 'parameter' });
      i = comma + 1;
    }
    if (!forward) this.block(open + 1, after - 1, { ...context, kind: 'variable' });
    return after;
  }
}

const MAX_MACRO_SHOWN = 400;

function macroOf(token: Token): Declared[] {
  const [, lead, name] = /^(#\s*define\s+)(\w+)/.exec(token.text) ?? [];
  if (!lead || !name) return [];
  const whole = `#define ${token.text.slice(lead.length).trim()}`;
  const signature = whole.length > MAX_MACRO_SHOWN ? `${whole.slice(0, MAX_MACRO_SHOWN)}…` : whole;
  const offset = token.start + lead.length;
  return [{ name, kind: 'macro', offset, span: [token.start, endOf(token)], signature }];
}

/** All that the tokens of one file declare, in its order. Fields are inside their structs. */
export function declarationsOf(tokens: readonly Token[]): Declared[] {
  const code = tokens.filter(isCode);
  const reader = new Reader(code);
  reader.block(0, code.length, { into: reader.found, kind: 'variable', depth: 0 });
  const macros = tokens.filter(({ kind }) => kind === 'directive').flatMap(macroOf);
  return [...reader.found, ...macros].sort((a, b) => a.offset - b.offset);
}
