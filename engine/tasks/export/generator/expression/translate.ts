import type jsep from 'jsep';
import { CONSTANTS } from '../../../../../shared/expression/functions';
import { sizeNameOf } from '../../../../../shared/expression/size';
import { parseExpression, type Node } from '../../../../../shared/expression/syntax';
import type { Numeric } from '../../../../../shared/job/schema';
import type { Arithmetic } from './arithmetic';
import { call, floorDivide } from './functions';
import type { Term } from './term';

/** What the job's names stand for at one place in the program. */
export interface Bindings {
  value(name: string): Term | undefined;
  /** `parts` lead into the element: `['taps', 2]` for `p[i].taps[2]`. */
  element?(buffer: string, index: Term, parts: readonly (string | number)[]): Term;
}

export const binding = (name: string, term: Term, outer: Bindings): Bindings => ({
  ...outer,
  value: (wanted) => (wanted === name ? term : outer.value(wanted)),
});

function binary(math: Arithmetic, operator: string, a: Term, b: Term): Term {
  switch (operator) {
    case '+':
      return math.add(a, b);
    case '-':
      return math.subtract(a, b);
    case '*':
      return math.multiply(a, b);
    case '/':
      return math.divide(a, b);
    case '%':
      return math.remainder(a, b);
    case '**':
      return math.power(a, b);
    case '&&':
    case '||':
      return math.logic(operator, a, b);
    case '&':
    case '|':
    case '^':
      return math.bits(operator, a, b);
    case '<<':
    case '>>':
      return math.shift(operator, a, b);
    default:
      return math.compare(operator, a, b);
  }
}

const UNARY: Readonly<Record<string, (math: Arithmetic, a: Term) => Term>> = {
  '+': (math, a) => math.numeric(a),
  '-': (math, a) => math.negate(a),
  '!': (math, a) => math.not(a),
  '~': (math, a) =>
    math.subtract(math.negate(a.kind === 'real' ? call(math, 'trunc', [a]) : a), math.number(1)),
};

/** An expression that the job has already been checked to accept. */
export function translate(math: Arithmetic, numeric: Numeric | boolean, bindings: Bindings): Term {
  function element(node: jsep.MemberExpression, parts: (string | number)[]): Term {
    const owner = node.object as Node;
    if (owner.type === 'Identifier')
      return bindings.element!(owner.name, term(node.property), parts);
    const part = node.computed
      ? term(node.property).first
      : (node.property as jsep.Identifier).name;
    return element(owner as jsep.MemberExpression, [part, ...parts]);
  }

  function called({ callee, arguments: args }: jsep.CallExpression): Term {
    const { name } = callee as jsep.Identifier;
    const [first] = args as Node[];
    if (name === 'floor' && first?.type === 'BinaryExpression' && first.operator === '/') {
      return floorDivide(math, math.numeric(term(first.left)), math.numeric(term(first.right)));
    }
    return call(math, name, args.map(term));
  }

  function term(expression: jsep.Expression): Term {
    const node = expression as Node;
    switch (node.type) {
      case 'Identifier':
        return bindings.value(node.name) ?? math.number(CONSTANTS.get(node.name)!);
      case 'UnaryExpression':
        return UNARY[node.operator]!(math, term(node.argument));
      case 'BinaryExpression':
        return binary(math, node.operator, term(node.left), term(node.right));
      case 'ConditionalExpression':
        return math.choice(term(node.test), term(node.consequent), term(node.alternate));
      case 'CallExpression':
        return bindings.value(sizeNameOf(node) ?? '') ?? called(node);
      case 'MemberExpression':
        return element(node, []);
      default:
        return math.number(Number((node as jsep.Literal).value));
    }
  }

  return typeof numeric === 'string'
    ? term(parseExpression(numeric))
    : math.number(Number(numeric));
}
