import { closest, distance } from 'fastest-levenshtein';
import { fail } from '../problem';
import { FLAG_TERMS, VALUE_TERMS, type ValueTerm } from './filter-terms';
import { and, type Comparison, type DevicePredicate, labelled, not, or } from './predicates';

const MAX_FILTER_DEPTH = 100;

const keyword = (word: string) => new RegExp(`${word}(?![^\\s()])`, 'iy');
const [AND, OR, NOT] = [keyword('and'), keyword('or'), keyword('not')];
const WORD = /[^\s():<>=!]+/y;
const OPERATOR = /[<>!=]=|[<>=:]/y;
const QUOTED = /"[^"]*"|'[^']*'|\u201c[^\u201d]*\u201d/y;
const BARE = /[\d.]+\s+(?:[kmgt]i?)?b(?![^\s()])|[^\s()]+/iy;

const TERM_NAMES = [...FLAG_TERMS.keys(), ...VALUE_TERMS.keys()];
const EXAMPLES = [...FLAG_TERMS.keys(), ...[...VALUE_TERMS.values()].map((term) => term.example)];

class FilterParser {
  private at = 0;

  constructor(private readonly text: string) {}

  parse(): DevicePredicate {
    if (!this.peek()) return and();
    const predicate = this.alternatives(0);
    if (this.peek()) this.fail('this ")" closes nothing.');
    return predicate;
  }

  private alternatives(depth: number): DevicePredicate {
    const parts = [this.conjunction(depth)];
    while (this.take(OR)) parts.push(this.conjunction(depth));
    return or(...parts);
  }

  private conjunction(depth: number): DevicePredicate {
    const parts = [this.operand(depth)];
    while (this.take(AND) || (this.peek() && this.peek() !== ')' && !this.match(OR)))
      parts.push(this.operand(depth));
    return and(...parts);
  }

  private operand(depth: number): DevicePredicate {
    if (depth > MAX_FILTER_DEPTH) this.fail(`it nests more than ${MAX_FILTER_DEPTH} deep.`);
    if (this.take(NOT)) return not(this.operand(depth + 1));
    const start = this.at;
    if (!this.take(/\(/y)) return this.term();
    const inner = this.alternatives(depth + 1);
    if (!this.take(/\)/y)) this.fail('this "(" is never closed.', start);
    return inner;
  }

  private term(): DevicePredicate {
    const start = this.at;
    const joint = this.match(AND) ?? this.match(OR);
    const word = joint ? undefined : this.take(WORD);
    if (!word) {
      const found = joint ?? this.peek();
      this.fail(`expected a term ${found ? `before "${found}"` : 'at the end'}, such as gpu.`);
    }
    const name = word.toLowerCase();
    const flag = FLAG_TERMS.get(name);
    if (flag && this.match(OPERATOR)) this.fail(`${name} takes no value.`);
    if (flag) return flag;
    const term = VALUE_TERMS.get(name);
    if (!term) this.fail(`"${word}" is not a term. ${suggestion(word)}`, start, word);
    const predicate = this.value(name, term);
    return labelled(this.text.slice(start, this.at), predicate);
  }

  private value(name: string, term: ValueTerm): DevicePredicate {
    const operator = this.match(OPERATOR);
    if (!operator || (!term.ordered && operator !== ':'))
      this.fail(
        `${name} needs ${term.ordered ? 'a comparison' : 'a colon'}, as in ${term.example}.`,
      );
    this.take(OPERATOR);
    const quoted = this.match(QUOTED);
    const start = this.at;
    if (!quoted && this.match(/["'\u201c]/y)) this.fail('this quote is never closed.');
    const written = this.take(quoted ? QUOTED : BARE) ?? '';
    const value = quoted ? written.slice(1, -1) : written;
    const comparison = (operator === ':' || operator === '==' ? '=' : operator) as Comparison;
    const predicate = value ? term.compile(value, comparison) : undefined;
    if (!predicate)
      this.fail(`${name} takes ${term.takes}, as in ${term.example}.`, start, written);
    return predicate;
  }

  /** Skips white space, and gives the next character: empty at the end. */
  private peek(): string {
    while (/\s/.test(this.text.charAt(this.at))) this.at++;
    return this.text.charAt(this.at);
  }

  private match(pattern: RegExp): string | undefined {
    this.peek();
    pattern.lastIndex = this.at;
    return pattern.exec(this.text)?.[0];
  }

  private take(pattern: RegExp): string | undefined {
    const found = this.match(pattern);
    this.at += found?.length ?? 0;
    return found;
  }

  private fail(reason: string, at = this.at, culprit = ''): never {
    const column = [...this.text.slice(0, at)].length + 1;
    fail('input', `Device filter, column ${column}: ${reason}`, {
      column,
      endColumn: column + Math.max(1, [...culprit].length),
      hints: [`Terms: ${EXAMPLES.join(', ')}. Combine them with or, not and parentheses.`],
    });
  }
}

function suggestion(word: string): string {
  const name = word.toLowerCase();
  const near = TERM_NAMES.find((term) => term.startsWith(name)) ?? closest(name, TERM_NAMES);
  if (near.startsWith(name) || name.startsWith(near) || distance(name, near) <= name.length / 3)
    return `Did you mean ${VALUE_TERMS.get(near)?.example ?? near}?`;
  return `To search by text, write name:${word}, vendor:${word} or platform:${word}.`;
}

/** Compiles a filter such as `gpu fp64 or name:"core i7"`. Empty text accepts every device. */
export const parseFilter = (text: string): DevicePredicate => new FilterParser(text).parse();
