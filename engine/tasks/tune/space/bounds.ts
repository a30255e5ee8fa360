import type jsep from 'jsep';
import { compileExpression, scopeOf } from '../../../../shared/expression/compile';
import { FUNCTIONS } from '../../../../shared/expression/functions';
import { BINARY, UNARY } from '../../../../shared/expression/operators';
import { parseExpression, type Node } from '../../../../shared/expression/syntax';
import type { Numeric } from '../../../../shared/job/schema';

/** The least and the most that a value can be. Nothing if it may be anything, `NaN` too. */
export type Bounds = readonly [least: number, most: number] | undefined;
type Known = NonNullable<Bounds>;

const EITHER: Known = [0, 1];

const around = (...values: number[]): Bounds =>
  values.every(Number.isFinite) ? [Math.min(...values), Math.max(...values)] : undefined;

/** For a function that only rises or only falls with each of its values. */
const corners = (f: (a: number, b: number) => number, a: Known, b: Known) =>
  around(f(a[0], b[0]), f(a[0], b[1]), f(a[1], b[0]), f(a[1], b[1]));

/** Whether it holds: [0, 0] for never, and [1, 1] for always. */
export const truthOf = (a: Bounds): Known =>
  a ? [Number(a[0] > 0 || a[1] < 0), Number(a[0] !== 0 || a[1] !== 0)] : EITHER;

function binaryFunction(operator: string): (a: number, b: number) => number {
  let [x, y] = [0, 0];
  const compute = BINARY[operator]!(
    () => x,
    () => y,
  );
  return (a, b) => (([x, y] = [a, b]), compute());
}

function binary(operator: string): (a: Bounds, b: Bounds) => Bounds {
  const f = binaryFunction(operator);
  if (operator === '&&' || operator === '||') return (a, b) => corners(f, truthOf(a), truthOf(b));
  const compares = /^(?:[<>]=?|[=!]=)$/.test(operator);
  return (a, b) => {
    if (!a || !b) return compares ? EITHER : undefined;
    if (a[0] === a[1] && b[0] === b[1]) return around(f(a[0], b[0]));
    if (operator === '==' || operator === '!=')
      return a[1] < b[0] || b[1] < a[0] ? around(f(a[0], b[0])) : EITHER;
    if (operator === '%' && a[0] >= 0 && b[0] > 0)
      return a[1] < b[0] ? a : [0, Math.min(a[1], b[1])];
    const steady =
      compares ||
      ['+', '-', '*', '<<', '>>'].includes(operator) ||
      (operator === '/' && (b[0] > 0 || b[1] < 0)) ||
      (operator === '**' && a[0] > 0 && b[0] === b[1]);
    return steady ? corners(f, a, b) : undefined;
  };
}

const RISING = new Set(['min', 'max', 'floor', 'ceil', 'trunc', 'int', 'round', 'sqrt', 'log2']);

function call(name: string, args: readonly Bounds[]): Bounds {
  if (args.includes(undefined)) return undefined;
  const f = FUNCTIONS.get(name)!;
  const [least, most] = [args.map((a) => a![0]), args.map((a) => a![1])];
  const fixed = least.every((value, i) => value === most[i]);
  return fixed || RISING.has(name) ? around(f(...least), f(...most)) : undefined;
}

/**
 * Bounds a valid expression while some of its params are still open, by interval arithmetic.
 * `boundsOf` gives nothing for a name that is no param.
 */
export function compileBounds(
  numeric: Numeric,
  boundsOf: (name: string) => (() => Bounds) | undefined,
): () => Bounds {
  const constant = (value: Numeric) => {
    const bounds = around(compileExpression(value, scopeOf({}))());
    return () => bounds;
  };
  function compile(expression: jsep.Expression): () => Bounds {
    const node = expression as Node;
    switch (node.type) {
      case 'Literal':
        return constant(Number(node.value));
      case 'Identifier':
        return boundsOf(node.name) ?? constant(node.name);
      case 'BinaryExpression': {
        const [f, a, b] = [binary(node.operator), compile(node.left), compile(node.right)];
        return () => f(a(), b());
      }
      case 'UnaryExpression': {
        const a = compile(node.argument);
        const f = (value: number) => UNARY[node.operator]!(() => value)();
        return () => {
          const bounds = node.operator === '!' ? truthOf(a()) : a();
          return bounds && around(...bounds.map(f));
        };
      }
      case 'ConditionalExpression': {
        const [test, yes, no] = [node.test, node.consequent, node.alternate].map(compile);
        return () => {
          const [a, b] = truthOf(test!()).map((holds) => (holds ? yes!() : no!()));
          return a && b && around(...a, ...b);
        };
      }
      case 'CallExpression': {
        const args = node.arguments.map(compile);
        const { name } = node.callee as jsep.Identifier;
        return () =>
          call(
            name,
            args.map((arg) => arg()),
          );
      }
      default:
        return () => undefined;
    }
  }
  return typeof numeric === 'number' ? constant(numeric) : compile(parseExpression(numeric));
}
