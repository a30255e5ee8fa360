import type { OperationKind } from '../../shared/profile/model';
import { integerOf } from '../clang/constant';
import { argumentsOf, bare, type Node, type Type } from '../clang/tree';
import { isFloating, scalarOf } from '../clang/types';
import { meetingKindOf, memoryUseOf } from '../probes/program/builtins';
import { isCast, isConstant, isStep, userOf } from '../probes/program/nodes';

/** What one node does for one work-item. */
export interface Operation {
  readonly counts: Partial<Record<OperationKind, number>>;
  /** How many of the cheapest instructions of its precision it is worth. */
  readonly cost: number;
  readonly unit: 'plain' | 'double' | 'special' | 'division';
  /** Of a special function. */
  readonly name?: string;
}

/** What the hardware's own approximation of a function costs. */
export const NATIVE_COST = 8;

const SPECIAL_COSTS: readonly [RegExp, number][] = [
  [/^(?:native|half)_|^rsqrt$|^exp2$/, NATIVE_COST],
  [/^(?:sqrt|exp|exp10)$/, 10],
  [/^(?:sin|cos)(?:pi)?$|^(?:log(?:2|10|1p)?|expm1|cbrt|hypot|tanh|erf)$/, 28],
  [/^(?:sincos|tan(?:pi)?|a(?:sin|cos|tan2?)(?:pi|h)?|sinh|cosh|erfc|fmod|remainder|remquo)$/, 45],
  [/^(?:pow[nr]?|rootn|[lt]gamma(?:_r)?)$/, 80],
];

/** Operations and instructions for vectors of `n` lanes, and the roots that they take. */
const COMPOSITES: Readonly<Record<string, (n: number) => [number, number, number?]>> = {
  mad: (n) => [2 * n, n],
  fma: (n) => [2 * n, n],
  mix: (n) => [3 * n, 2 * n],
  dot: (n) => [2 * n - 1, n],
  cross: () => [9, 6],
  length: (n) => [2 * n - 1, n, 1],
  distance: (n) => [3 * n - 1, 2 * n, 1],
  normalize: (n) => [3 * n - 1, 2 * n, 1],
  smoothstep: (n) => [7 * n, 14 * n],
};

const COST = { floatDivision: 8, division: 24, longDivision: 40, constantDivision: 4, barrier: 4 };

const lanesOf = (type: Type | undefined) => (type?.kind === 'vector' ? type.length : 1);
const isDouble = (type: Type | undefined) => scalarOf(type) === 'double';
const operatorOf = ({ kind, operator }: Node) =>
  kind === 'CompoundAssignOperator' ? operator!.slice(0, -1) : operator;

function floating(type: Type | undefined, flops: number, cost: number): Operation {
  return isDouble(type)
    ? { counts: { fp64: flops }, cost, unit: 'double' }
    : { counts: { fp32: flops }, cost, unit: 'plain' };
}

const integer = (count: number, cost = count): Operation => ({
  counts: { integer: count },
  cost,
  unit: 'plain',
});

function ofCall(node: Node, name: string, relaxed: boolean): Operation | undefined {
  const type = argumentsOf(node)[0]?.type;
  const lanes = Math.max(lanesOf(type), lanesOf(node.type));
  if (meetingKindOf(name) === 'barrier')
    return { counts: { barriers: 1 }, cost: COST.barrier, unit: 'plain' };
  const use = memoryUseOf(name);
  if (use?.atomic) return { counts: { atomics: 1 }, cost: 0, unit: 'plain' };
  const [, cost] = SPECIAL_COSTS.find(([names]) => names.test(name)) ?? [];
  if (cost) {
    const each = isDouble(type) ? 4 * cost : relaxed ? NATIVE_COST : cost;
    return { counts: { special: lanes }, cost: lanes * each, unit: 'special', name };
  }
  if (use || !scalarOf(type) || /^(?:get_|__|mem_fence|shuffle)/.test(name)) return undefined;
  if (!isFloating(type) && !isFloating(node.type))
    return integer(lanes * (name.startsWith('mad') ? 2 : 1), lanes);
  const key = name.replace(/^fast_/, '');
  const [flops, instructions, roots = 0] = Object.hasOwn(COMPOSITES, key)
    ? COMPOSITES[key]!(lanesOf(type))
    : [0, lanes];
  const made = floating(type, flops, instructions + roots * NATIVE_COST);
  return { ...made, counts: { ...made.counts, special: roots } };
}

/** A product that a sum takes in costs nothing of its own. A sum can take in one. */
function isFused(product: Node): boolean {
  const user = userOf(product);
  if (!user || !/^[-+]$/.test(operatorOf(user) ?? '') || user.children.length < 2) return false;
  return user.children.map(bare).find(({ operator }) => operator === '*') === product;
}

function ofDivision({ type, children }: Node): Operation {
  const lanes = lanesOf(type);
  const divisor = integerOf(children[1]!);
  if (isConstant(children[1]!)) {
    const isShift = divisor !== undefined && !(divisor & (divisor - 1n));
    return integer(lanes, isShift ? lanes : lanes * COST.constantDivision);
  }
  const each = scalarOf(type)?.endsWith('long') ? COST.longDivision : COST.division;
  return { ...integer(lanes, lanes * each), unit: 'division' };
}

/** `builtin` is the function that the node calls. `relaxed` math makes every function native. */
export function operationOf(
  node: Node,
  builtin: string | undefined,
  relaxed: boolean,
): Operation | undefined {
  if (builtin) return ofCall(node, builtin, relaxed);
  const { kind, type, children } = node;
  const lanes = lanesOf(type);
  if (isCast(node)) {
    if (!/Floating/.test(node.operator ?? '')) return undefined;
    const wide = [type, children[0]!.type].find(isDouble);
    return floating(wide, 0, lanes * (wide ? 4 : 2));
  }
  const operator = isStep(node) ? '+' : (operatorOf(node) ?? '');
  const isBinary = kind === 'BinaryOperator' || kind === 'CompoundAssignOperator' || isStep(node);
  if (!isBinary || /^(?:=|,|&&|\|\|)$/.test(operator)) return undefined;
  // Clang has converted the right side to the type in which the operator works.
  const operands = children.at(-1)!.type;
  if (!isFloating(operands)) return /^[/%]$/.test(operator) ? ofDivision(node) : integer(lanes);
  if (operator === '/') return floating(operands, lanes, lanes * COST.floatDivision);
  if (!/^[-+*]$/.test(operator)) return floating(operands, 0, lanes);
  return floating(operands, lanes, isFused(node) ? 0 : lanes);
}
