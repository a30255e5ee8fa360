import type { HostLanguage } from './names';
import { tokenizeHost, type HostToken } from './tokens';

/** The indices of an expression's first and last tokens. */
export type Stretch = readonly [first: number, last: number];

interface HostFunction {
  readonly name: string;
  readonly stretch: Stretch;
  readonly isClass?: boolean;
}

const words = (text: string) => new Set(text.trim().split(/\s+/));

/** Calls and methods that give back the same program. */
const KEEPS_TEXT = words(`
  dedent cleandoc str bytes string string_view from new indoc! concat! strip lstrip rstrip encode
  decode trim trim_start trim_end to_string to_owned into clone as_str as_bytes c_str unwrap`);
const KEYWORDS = words('return yield in if else for while switch catch case do extern throw not');

/** A host file's tokens, and what can be told of them without knowing its language well. */
export class HostCode {
  readonly tokens: readonly HostToken[];
  private functions?: HostFunction[];
  private mentions?: Map<string, number[]>;

  constructor(
    readonly language: HostLanguage,
    readonly text: string,
  ) {
    this.tokens = tokenizeHost(language, text);
  }

  /** A token's text. The file begins and ends as a statement does. */
  at(index: number): string {
    return this.tokens[index]?.text ?? ';';
  }

  isName(index: number): boolean {
    return this.tokens[index]?.kind === 'word' && !KEYWORDS.has(this.at(index));
  }

  /** The token after this one, or after its brackets. */
  next(index: number): number {
    return Math.max(index, this.tokens[index]?.partner ?? 0) + 1;
  }

  previous(index: number): number {
    return Math.min(index, this.tokens[index]?.partner ?? index) - 1;
  }

  /** Where `a.b.name` or `a::name` begins. */
  startOfPath(index: number): number {
    while (/^(?:\.|::|->)$/.test(this.at(index - 1)) && this.isName(index - 2)) index -= 2;
    return index;
  }

  /** Takes in the parentheses, calls and methods around a string that leave its text as it is. */
  widen([first, last]: Stretch): Stretch {
    for (;;) {
      const close = last + (this.at(last + 1) === ',' ? 2 : 1);
      const enclosed = this.at(first - 1) === '(' && this.tokens[first - 1]!.partner === close;
      if (this.at(last + 1) === '.' && KEEPS_TEXT.has(this.at(last + 2))) {
        last = this.next(last + 3) - 1;
      } else if (this.at(first - 1) === '&') first--;
      else if (enclosed && !this.isName(first - 2)) [first, last] = [first - 1, close];
      else if (enclosed && KEEPS_TEXT.has(this.at(first - 2))) {
        [first, last] = [this.startOfPath(first - 2), close];
      } else return [first, last];
    }
  }

  /** The first token of the statement, argument or element that holds this one. */
  startOfItem(index: number): number {
    const { parent } = this.tokens[index]!;
    const ends = (at: number) =>
      /^[;,]$/.test(this.at(at)) || (this.at(at) === '}' && this.language !== 'python');
    let at = index - 1;
    while (at > parent && !ends(at)) at = this.previous(at);
    do at++;
    while (at < index && this.tokens[at]!.kind === 'directive');
    return at;
  }

  /** The name that the expression with this token is given, as an index. */
  variableOf(index: number): number | undefined {
    const start = this.startOfItem(index);
    let equals = index - 1;
    while (equals >= start && !/^\+?=$/.test(this.at(equals))) equals = this.previous(equals);
    if (equals < start) {
      const { parent } = this.tokens[index]!;
      if (this.language !== 'c' || parent < 0) return undefined;
      // `char *source[] = {…}` and `std::string source(…)`
      if (this.at(parent) === '{' && this.at(parent - 1) === '=') return this.variableOf(parent);
      return this.at(parent - 2) === 'string' && this.isName(parent - 1) ? parent - 1 : undefined;
    }
    let name = equals - 1;
    while (this.at(name) === ']' && this.tokens[name]!.partner) name = this.previous(name);
    // `NAME: &str =`, but not `if ready: name =`
    for (let at = start; at < name && this.language !== 'c'; at = this.next(at)) {
      const declares = at - 1 === start || this.language === 'rust' || this.at(at - 2) === '.';
      if (this.at(at) === ':' && this.isName(at - 1) && declares) return at - 1;
    }
    return this.isName(name) ? name : undefined;
  }

  /** The call that a token is an argument of, also as an element of a list. */
  callAround(index: number): { callee: number; position: number } | undefined {
    let { parent } = this.tokens[index]!;
    while (parent >= 0 && this.at(parent) !== '{' && !this.isName(parent - 1)) {
      [index, parent] = [parent, this.tokens[parent]!.parent];
    }
    if (this.at(parent) !== '(') return undefined;
    let position = 0;
    for (let at = parent + 1; at < index; at = this.next(at)) position += +(this.at(at) === ',');
    return { callee: parent - 1, position };
  }

  /** The functions and Python classes that hold a token, innermost first. */
  ownersOf(index: number): HostFunction[] {
    this.functions ??= this.tokens.flatMap((_, at) => this.functionAt(at) ?? []).reverse();
    return this.functions.filter(({ stretch }) => stretch[0] <= index && index <= stretch[1]);
  }

  functionAround(index: number): HostFunction | undefined {
    return this.ownersOf(index).find(({ isClass }) => !isClass);
  }

  /** Whether whatever reaches one statement goes straight on to a later one. */
  leadsTo(earlier: number, later: number): boolean {
    const { tokens } = this;
    if (tokens[earlier]!.parent !== tokens[later]!.parent) return false;
    if (this.language !== 'python')
      return this.startOfItem(later) === later || this.language === 'rust';
    const depth = this.indentOf(earlier);
    for (let at = earlier + 1; at < later; at++) {
      if (this.at(at - 1) === ';' && this.at(at) !== ';' && this.indentOf(at) < depth) return false;
    }
    return this.indentOf(later) === depth && this.at(this.startOfPath(later) - 1) === ';';
  }

  private functionAt(index: number): HostFunction | undefined {
    const { tokens, language } = this;
    const keyword = { python: /^(?:def|class)$/, rust: /^fn$/, c: undefined }[language];
    if (!this.isName(index) || keyword?.test(this.at(index - 1)) === false) return undefined;
    let at = index + 1;
    if (language === 'python') {
      const depth = this.indentOf(index);
      const isOutside = (next: number) =>
        this.at(next - 1) === ';' && this.at(next) !== ';' && this.indentOf(next) <= depth;
      while (at < tokens.length && !isOutside(at)) at++;
      return {
        name: this.at(index),
        stretch: [index, at - 1],
        isClass: this.at(index - 1) === 'class',
      };
    }
    if (language === 'rust') while (!/^[{;]$/.test(this.at(at))) at = this.next(at);
    else if (this.at(at) !== '(') return undefined;
    else for (at = this.next(at); /^(?:const|override|noexcept)$/.test(this.at(at));) at++;
    if (this.at(at) !== '{') return undefined;
    return { name: this.at(index), stretch: [index, tokens[at]!.partner ?? tokens.length] };
  }

  private indentOf(index: number): number {
    const { start } = this.tokens[index]!;
    const line = this.text.slice(this.text.lastIndexOf('\n', start) + 1, start);
    return line.length - line.trimStart().length;
  }

  /** Each token that is this word, or a literal that has it as a field: `f"{NAME}"`. */
  mentionsOf(name: string): readonly number[] {
    if (!this.mentions) {
      const mentions = (this.mentions = new Map<string, number[]>());
      const note = (word: string, at: number) =>
        mentions.get(word)?.push(at) ?? mentions.set(word, [at]);
      this.tokens.forEach(({ kind, text, start, end, literal }, at) => {
        if (kind === 'word') note(text, at);
        if (!literal?.fields && literal?.language !== 'rust') return;
        for (const field of this.text.slice(start, end).matchAll(/\{(?:\w+\.)?(\w+)\}/g)) {
          note(field[1]!, at);
        }
      });
    }
    return this.mentions.get(name) ?? [];
  }
}
