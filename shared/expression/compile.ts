import type jsep from 'jsep';
import { plural } from '../format';
import { LIMITS } from '../limits';
import { fail } from '../problem';
import { quote } from '../text/quote';
import { didYouMean } from '../text/suggest';
import { CONSTANTS, FUNCTIONS, VARIADIC } from './functions';
import { BINARY, type Thunk, UNARY } from './operators';
import type { Scope } from './scope';
import { sizeNameOf } from './size';
import { failIn, type Node, parseExpression, TOO_DEEP } from './syntax';

export { type Scope, scopeOf } from './scope';

export type Compiled = Thunk & { constant: boolean };

/** A number once it is folded. */
type Term = number | Thunk;

const thunkOf = (term: Term): Thunk => (typeof term === 'number' ? () => term : term);

function combine(terms: Term[], build: (...operands: Thunk[]) => Thunk): Term {
  const thunk = build(...terms.map(thunkOf));
  return terms.every((term) => typeof term === 'number') ? thunk() : thunk;
}

class Compiler {
  constructor(
    private readonly text: string,
    private readonly scope: Scope,
  ) {}

  term(expression: jsep.Expression, depth: number): Term {
    if (depth > LIMITS.expressionDepth) this.fail(TOO_DEEP);
    const node = expression as Node;
    const inner = (child: jsep.Expression) => this.term(child, depth + 1);
    switch (node.type) {
      case 'Literal':
        return this.literal(node);
      case 'Identifier':
        return this.name(node.name);
      case 'UnaryExpression':
        return combine([inner(node.argument)], UNARY[node.operator]!);
      case 'BinaryExpression':
        // A long sum leans left, and is not what the user would call nesting.
        return combine([this.term(node.left, depth), inner(node.right)], BINARY[node.operator]!);
      case 'ConditionalExpression':
        return combine(
          [inner(node.test), inner(node.consequent), this.term(node.alternate, depth)],
          (test, yes, no) => () => (test() !== 0 ? yes() : no()),
        );
      case 'CallExpression':
        return this.size(node) ?? this.call(node.callee as Node, node.arguments.map(inner));
      case 'MemberExpression':
        return this.element(node, '', depth + 1);
      case 'Compound':
      case 'SequenceExpression':
        return this.fail('it must be one value. Is an operator missing, or a comma for a point?');
      default:
        return this.fail('only numbers, names, operators and functions can be used.');
    }
  }

  private literal({ value, raw }: jsep.Literal): number {
    if (typeof value === 'boolean') return +value;
    if (typeof value !== 'number') return this.fail(`${raw} is not a number.`);
    if (/^0[xb]/i.test(raw) && (value === Infinity || BigInt(value) !== BigInt(raw))) {
      this.fail(`${raw} needs more than the 53 bits that expressions compute with.`);
    }
    return value;
  }

  private name(name: string): Term {
    const value = this.scope.value(name) ?? CONSTANTS.get(name);
    if (value !== undefined) return value;
    if (FUNCTIONS.has(name)) this.fail(`${name} is a function. Write ${name}(…).`);
    if (this.scope.element?.(name, '')) this.fail(`${name} is a buffer. Write ${name}[index].`);
    const names = [...this.scope.names(), ...CONSTANTS.keys()];
    return this.fail(`${quote(name)} is not defined.${didYouMean(name, names)}`);
  }

  private size(node: jsep.CallExpression): Term | undefined {
    const name = sizeNameOf(node);
    if (name === undefined) return undefined;
    const forms =
      "a buffer or a data file, and may take one of its axes, as in size(x), size(x, 0) or size('a.mtx', 1)";
    return this.scope.value(name) ?? this.fail(`there is no ${name}. size takes ${forms}.`);
  }

  private call(callee: Node, terms: Term[]): Term {
    if (callee.type !== 'Identifier') return this.fail('only a function can be called, by name.');
    const { name } = callee;
    const f =
      FUNCTIONS.get(name) ??
      this.fail(`there is no function ${quote(name)}.${didYouMean(name, FUNCTIONS.keys())}`);
    if (VARIADIC.has(name) && terms.length > 2) {
      return terms.reduce((left, right) => this.call(callee, [left, right]));
    }
    if (terms.length !== f.length) {
      const more = VARIADIC.has(name) ? ' or more' : '';
      this.fail(`${name} takes ${plural(f.length, 'value')}${more}, not ${terms.length}.`);
    }
    return combine(terms, (a, b, c) => {
      if (!b) return () => f(a());
      return c ? () => f(a(), b(), c()) : () => f(a(), b());
    });
  }

  /** `p[i].taps[2]` is read from the outside in, gathering the lane on the way. */
  private element(node: jsep.MemberExpression, lane: string, depth: number): Term {
    const owner = node.object as Node;
    if (owner.type === 'MemberExpression') {
      return this.element(owner, this.laneStep(node, depth) + lane, depth);
    }
    if (owner.type !== 'Identifier' || !node.computed) {
      return this.fail('only an element of a buffer has parts, as in p[i].x.');
    }
    const read = this.reader(owner.name, lane.replace(/^\./, ''));
    const index = thunkOf(this.term(node.property, depth));
    return () => read(index());
  }

  private laneStep({ computed, property }: jsep.MemberExpression, depth: number): string {
    if (!computed) return `.${(property as jsep.Identifier).name}`;
    const index = this.term(property, depth);
    if (typeof index === 'number') return `[${index}]`;
    return this.fail('a buffer takes one index, and an array inside an element a constant one.');
  }

  private reader(buffer: string, lane: string): (index: number) => number {
    if (!this.scope.element) this.fail(`${buffer}[…] reads a buffer, which cannot be done here.`);
    const read = this.scope.element(buffer, lane);
    if (read) return read;
    const part = lane ? `whose elements have a part ${quote(lane)}` : 'of plain numbers';
    const hint = didYouMean(buffer, this.scope.names());
    return this.fail(`${quote(buffer)} is not a buffer ${part}.${hint}`);
  }

  private fail(cause: string): never {
    return failIn(this.text, cause);
  }
}

/** Turns an expression into closures. Every name is looked up now, so a bad one fails here. */
export function compileExpression(numeric: number | string, scope: Scope): Compiled {
  const term =
    typeof numeric === 'number'
      ? numeric
      : new Compiler(numeric, scope).term(parseExpression(numeric), 0);
  const constant = typeof term === 'number';
  return Object.assign(constant ? () => term : () => term(), { constant });
}

export const evaluate = (numeric: number | string, scope: Scope): number =>
  typeof numeric === 'number' ? numeric : compileExpression(numeric, scope)();

/** Replaces each `${expression}` with its value, spelt as OpenCL C reads it. */
export function interpolate(text: string, scope: Scope): string {
  return text.replace(/\$\{([^}]*)(\}?)/g, (_, expression: string, closed: string) => {
    if (!closed) fail('input', `In ${quote(text)}: a \${ has no closing }.`);
    return String(evaluate(expression, scope)).replace(/NaN|Infinity/, (s) => s.toUpperCase());
  });
}
