import { initialValueOf, type Node } from './tree';
import type { Type } from './types';

const BITS = new Map(Object.entries({ char: 8, short: 16, int: 32, long: 64 }));

function asType(value: bigint, type: Type | undefined): bigint | undefined {
  if (type?.kind !== 'scalar') return undefined;
  if (type.name === 'bool') return BigInt(value !== 0n);
  const bits = BITS.get(type.name.replace(/^u/, ''));
  if (!bits) return undefined;
  return type.name.startsWith('u') ? BigInt.asUintN(bits, value) : BigInt.asIntN(bits, value);
}

const BINARY: Record<string, (a: bigint, b: bigint) => bigint | boolean | undefined> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => (b ? a / b : undefined),
  '%': (a, b) => (b ? a % b : undefined),
  '<<': (a, b) => (b >= 0 && b < 64 ? a << b : undefined),
  '>>': (a, b) => (b >= 0 && b < 64 ? a >> b : undefined),
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '&&': (a, b) => !!(a && b),
  '||': (a, b) => !!(a || b),
};

const UNARY: Record<string, (a: bigint) => bigint | boolean> = {
  '-': (a) => -a,
  '+': (a) => a,
  '~': (a) => ~a,
  '!': (a) => !a,
};

/** Declarations whose value is being worked out: `const int n = n;` is legal to write. */
const open = new Set<Node>();

function declaredValue(declared: Node): bigint | undefined {
  if (declared.kind === 'EnumConstantDecl') {
    const all = declared.parent!.children.filter(({ kind }) => kind === declared.kind);
    let steps = 0;
    let index = all.indexOf(declared);
    for (; index > 0 && !all[index]!.children.length; index--) steps++;
    const [given] = all[index]!.children;
    const start = given ? integerOf(given) : 0n;
    return start === undefined ? undefined : start + BigInt(steps);
  }
  const initial = initialValueOf(declared);
  const fixed = declared.type?.const || declared.type?.space === 'constant';
  if (!initial || !fixed || open.has(declared)) return undefined;
  open.add(declared);
  const value = integerOf(initial);
  open.delete(declared);
  return value;
}

function evaluate(node: Node): bigint | boolean | undefined {
  const [first, second, third] = node.children;
  switch (node.kind) {
    case 'IntegerLiteral':
    case 'CharacterLiteral':
      return BigInt(node.value!);
    case 'CXXBoolLiteralExpr':
      return node.value === 'true';
    case 'DeclRefExpr':
      return node.target && declaredValue(node.target);
    case 'ConstantExpr':
      return /^-?\d+$/.test(node.value ?? '') ? BigInt(node.value!) : integerOf(first!);
    case 'ParenExpr':
    case 'ImplicitCastExpr':
    case 'CStyleCastExpr':
      return integerOf(first!);
    case 'UnaryOperator': {
      const a = integerOf(first!);
      return a === undefined ? undefined : UNARY[node.operator!]?.(a);
    }
    case 'BinaryOperator': {
      const a = integerOf(first!);
      if (a === undefined) return undefined;
      if (node.operator === (a ? '||' : '&&')) return !!a;
      const b = integerOf(second!);
      return b === undefined ? undefined : BINARY[node.operator!]?.(a, b);
    }
    case 'ConditionalOperator': {
      const test = integerOf(first!);
      return test === undefined ? undefined : integerOf(test ? second! : third!);
    }
  }
  return undefined;
}

const known = new WeakMap<Node, bigint | undefined>();

/** The value of an integer expression of literals, enumerators and `const` variables. */
export function integerOf(node: Node): bigint | undefined {
  if (!known.has(node)) {
    const value = evaluate(node);
    known.set(node, value === undefined ? undefined : asType(BigInt(value), node.type));
  }
  return known.get(node);
}
