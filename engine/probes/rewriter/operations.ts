import { argumentsOf, type Node, type Type } from '../../clang/tree';
import { builtinNameOf, isFloating } from '../../clang/types';
import type { Code, Operation, Value } from '../probe';
import { isCast, isConstant } from '../program/nodes';
import { sequence, type Writer } from './writer';

/** Statements, and then a value with no side effect. */
export interface Computed {
  readonly setup: Code[];
  readonly value: Value;
  /** Some probe has put something in. */
  readonly probed: boolean;
}

export const isNumeric = (type: Type | undefined): type is Type => !!builtinNameOf(type);

export const heldValue = (writer: Writer, node: Node, setup: Code[]): Value => ({
  text: writer.held(node, setup),
  type: node.type!,
});

/** Lets the probes at one operation, whose operands `setup` has computed. */
export function compute(
  writer: Writer,
  setup: Code[],
  type: Type,
  given: Omit<Operation, 'result'>,
): Computed {
  const result = { text: writer.name(), type };
  const answers = writer.ask((probe) => probe.operation?.({ ...given, result }));
  const expression = answers.find((answer) => answer.expression)?.expression ?? given.expression;
  setup.push(`${builtinNameOf(type)} ${result.text} = ${expression};`);
  setup.push(...answers.flatMap(({ after }) => after ?? []));
  return { setup, value: result, probed: answers.length > 0 };
}

export const fuses = (operator: string | undefined, type: Type | undefined): boolean =>
  isFloating(type) && /^[-+*]$/.test(operator ?? '');

/** The text of a floating-point sum of products, with each of its other parts held in a variable. */
export function sumOf(writer: Writer, node: Node, setup: Code[], operands: Value[]): Code {
  const { kind, operator, type, children } = node;
  const inner = () => children.map((child) => sumOf(writer, child, setup, operands));
  if (!isConstant(node)) {
    if (kind === 'ParenExpr') return inner()[0]!;
    if (kind === 'UnaryOperator' && operator !== '*' && fuses(operator, type))
      return `(${operator}${inner()[0]})`;
    if (kind === 'BinaryOperator' && fuses(operator, type))
      return `(${inner().join(` ${operator} `)})`;
  }
  operands.push(heldValue(writer, node, setup));
  return operands.at(-1)!.text;
}

const NO_OPERATION = /^(?:&&|\|\||,|=|!|&|\*|\+|\+\+|--|__\w+)$/;
const CONVERSION = /^(?:FloatingToIntegral|IntegralToFloating|FloatingCast)$/;

/** The operation's name, and its text with the operands in their places. */
function formOf(writer: Writer, node: Node): [string, (operands: Code[]) => Code] | undefined {
  const { kind, operator = '', type } = node;
  if (kind === 'BinaryOperator' && !/^(?:&&|\|\||,|=)$/.test(operator))
    return [operator, (operands) => operands.join(` ${operator} `)];
  if (kind === 'UnaryOperator' && !NO_OPERATION.test(operator))
    return [operator === '-' ? 'negate' : operator, ([operand]) => `${operator}${operand}`];
  if (isCast(node) && CONVERSION.test(operator))
    return ['convert', ([operand]) => `(${builtinNameOf(type)})${operand}`];
  const name = writer.subject.graph.builtin(node);
  if (name && !/^(?:__|get_|printf$)/.test(name))
    return [name, (operands) => `${name}(${operands.join(', ')})`];
  return undefined;
}

/** Nothing if the node is no operation on numbers, or if no probe cares. */
export function rewriteOperation(writer: Writer, node: Node): Code | undefined {
  const { kind, operator, type } = node;
  const given = kind === 'CallExpr' ? argumentsOf(node) : node.children;
  const form = formOf(writer, node);
  if (!form || !isNumeric(type) || !given.every((part) => isNumeric(part.type))) return undefined;

  const [setup, operands]: [Code[], Value[]] = [[], []];
  const isSum = kind === 'BinaryOperator' && fuses(operator, type);
  if (!isSum) operands.push(...given.map((part) => heldValue(writer, part, setup)));
  const [name, expression] = isSum
    ? ['sum', sumOf(writer, node, setup, operands)]
    : [form[0], form[1](operands.map(({ text }) => text))];
  const { value, probed } = compute(writer, setup, type, { node, name, operands, expression });
  return probed ? sequence(setup, value.text) : undefined;
}
