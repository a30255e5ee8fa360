import type { Node } from '../../../../shared/c/tree';
import { nodesOf } from '../../../../shared/c/walk';
import { integerIn, integerOf } from './integers';

/** The value of each integer macro. */
export type Macros = ReadonlyMap<string, number>;

const LEVELS: Readonly<Record<string, number>> = { '*': 2, '/': 2, '+': 1, '-': 1, '<<': 0 };

export const namesIn = (node: Node): string[] =>
  nodesOf(node).flatMap(({ op, text }) => (op === 'name' ? text : []));

export const valueOf = (term: Node, macros: Macros): number | undefined =>
  integerOf(term, (name) => macros.get(name));

/** A term is arithmetic on numbers and macros, which a job can say too. */
export const isTerm = (node: Node, macros: Macros): boolean =>
  nodesOf(node).every(({ op }) => ['name', 'number'].includes(op) || Object.hasOwn(LEVELS, op)) &&
  valueOf(node, macros) !== undefined;

/** The parts of a sum or of a product. */
export function operandsOf(node: Node, op: '+' | '*'): Node[] {
  if (op === '+' && node.op === '-') return operandsOf(node.args[0]!, op);
  return node.op === op ? node.args.flatMap((arg) => operandsOf(arg, op)) : [node];
}

export const productOf = (factors: readonly Node[]): Node =>
  factors.reduce((a, b) => ({ ...a, op: '*', args: [a, b] }));

/** The power of a macro in a product or a quotient. `NaN` if it is in anything else. */
export function powerOf(term: Node, name: string): number {
  const { op, text, args } = term;
  if (!namesIn(term).includes(name)) return 0;
  if (op === 'name') return Number(text === name);
  const [a, b] = args.map((arg) => powerOf(arg, name));
  return op === '*' ? a! + b! : op === '/' ? a! - b! : NaN;
}

/** As a job's expression. `spell` gives a macro's param, or its value. */
export function printTerm(term: Node, spell: (name: string) => string, outer = 0): string {
  const { op, text, args } = term;
  if (op === 'number') return String(integerIn(text));
  if (op === 'name') return spell(text);
  const level = LEVELS[op]!;
  const printed = `${printTerm(args[0]!, spell, level)} ${op} ${printTerm(args[1]!, spell, level + 1)}`;
  return level < outer ? `(${printed})` : printed;
}

/** An expression of a job, fit to stand left of `*`, `/` or `%`. */
export const leading = (text: string | number): string =>
  /^[\w\s*/]+$/.test(String(text).replace(/\([^()]*\)/g, '')) ? String(text) : `(${text})`;

/** The same, for the right. */
export const trailing = (text: string | number): string =>
  /^\w+$/.test(String(text)) ? String(text) : `(${text})`;
