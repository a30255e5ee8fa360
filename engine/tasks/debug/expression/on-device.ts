import type { Node } from '../../../../shared/c/tree';
import { isInteger } from '../../../../shared/types/scalars';
import type { Code } from '../../../probes/probe';
import type { Names, ValueType, Variable } from '../symbols';
import { Evaluator } from './evaluate';
import { isNumeric, numericType, widthOf, type NumericType } from './value';

const UNKNOWN = 'not known yet';

/** An evaluator that knows only the variables' types, and so gives only an expression's. */
export function typeChecker(variables: readonly Variable[], types: Names['types']): Evaluator {
  const variable = (wanted: string) => {
    const found = variables.find(({ name }) => name === wanted);
    return found && { type: found.type, at: UNKNOWN };
  };
  const around = {
    variable,
    read: () => UNKNOWN,
    locate: () => undefined,
    workItem: () => UNKNOWN,
  };
  return new Evaluator(around, types);
}

export const plainType = (type: NumericType): NumericType =>
  numericType(type.scalar, widthOf(type));

/**
 * An expression as OpenCL C. It is printed from its tree, so it is one expression and no more. A
 * read outside an array or the kernel's buffers, and a division by 0, set `clwb_bad` instead.
 */
export function onDevice(root: Node, checker: Evaluator): Code {
  const typeOf = (node: Node): ValueType => checker.evaluate(node).type;
  const isPlace = ({ op }: Node) => op === 'index' || op === 'member' || op === 'u*';

  function place(node: Node, guards: Code[]): Code {
    if (!isPlace(node)) return print(node);
    const [base, index] = node.args as [Node, Node?];
    const type = typeOf(base);
    const whole = type.kind === 'pointer' ? print(base) : place(base, guards);
    if (node.op === 'member') return `${whole}.${node.text}`;
    const at = index ? print(index) : '0';
    const text = `${whole}[${at}]`;
    if (type.kind === 'array') guards.push(`(ulong)${at} < ${type.length}`);
    else if (type.kind === 'pointer' && type.space === 'global')
      guards.push(`clwb_given_memory(clwb, (ulong)&${text}, sizeof ${text})`);
    return text;
  }

  function unless(guards: readonly Code[], text: Code, type: ValueType): Code {
    if (!guards.length || !isNumeric(type)) return text;
    return `(${guards.join(' && ')} ? ${text} : (clwb_bad = true, (${plainType(type).name})0))`;
  }

  function print(node: Node): Code {
    const { op, args, text } = node;
    if (!args.length) return text;
    if (op === 'u&') return `(&${place(args[0]!, [])})`;
    if (isPlace(node)) {
      const guards: Code[] = [];
      return unless(guards, place(node, guards), typeOf(node));
    }
    if (op === 'call' && text === 'sizeof') return `sizeof(${place(args[0]!, [])})`;
    const [first, second, third] = args.map(print);
    if (op === 'call') return `${text}(${[first, second, third].filter(Boolean).join(', ')})`;
    if (op === 'cast') return `((${text})(${first}))`;
    if (op === ',') return `${first}, ${second}`;
    if (op === '?') return `(${first} ? ${second} : ${third})`;
    if (!second) return `(${op.slice(1)}${first})`;
    const type = typeOf(node);
    const divides = /^[/%]$/.test(op) && type.kind === 'scalar' && isInteger(type.scalar);
    return unless(divides ? [second] : [], `(${first} ${op} ${second})`, type);
  }

  return print(root);
}
