import { inUse } from '../../clang/analysis';
import { bare, calleeOf, nodesIn, type Node } from '../../clang/tree';
import { builtinNameOf } from '../../clang/types';
import { allNodes, isAssignment } from '../code';
import { insertBefore, type Finding, type Subject } from '../finding';

const operandsOf = (node: Node): Node[] =>
  node.operator === ',' ? [...operandsOf(node.children[0]!), node.children[1]!] : [node];

const lanesOf = ({ type }: Node) => (type?.kind === 'vector' ? type.length : 1);

/** The vector that a bracket's value is spread over. */
function vectorMadeOf(bracket: Node): Node | undefined {
  let node = bracket;
  while (node.parent?.kind === 'ImplicitCastExpr') node = node.parent;
  if (node.type?.kind === 'vector') return node;
  // In `v *= (a, b)` the spreading has no node of its own in every version of Clang.
  const { parent } = node;
  return parent?.kind === 'CompoundAssignOperator' && lanesOf(parent) > 1 ? parent : undefined;
}

export function commaVector({ analysis }: Subject): Finding[] {
  const hasEffect = (node: Node) =>
    isAssignment(node) ||
    !!analysis.called(node) ||
    node.type?.text === 'void' ||
    /^(?:atom|printf|sincos|fract|frexp|modf|remquo)/.test(calleeOf(node) ?? '');

  return allNodes(analysis).flatMap((bracket) => {
    const [list] = bracket.children;
    const vector = bracket.kind === 'ParenExpr' && list?.operator === ',' && vectorMadeOf(bracket);
    if (!vector) return [];
    const operands = operandsOf(list).map(bare);
    if (operands.slice(0, -1).flatMap(nodesIn).some(hasEffect)) return [];
    const type = builtinNameOf(vector.type);
    const fits = operands.reduce((sum, operand) => sum + lanesOf(operand), 0) === lanesOf(vector);
    const token = fits && inUse(bracket.begin!);
    const last = analysis.sourceOf(operands.at(-1)!) ?? 'the last value';
    return {
      at: bracket,
      message: `This is a comma expression, not ${type?.startsWith('i') ? 'an' : 'a'} ${type}: every lane gets ${last}. A vector is written (${type})(...).`,
      cures: token
        ? [{ title: `Write it as (${type})(...)`, edits: [insertBefore(token, `(${type})`)] }]
        : [],
      repeats: /result unused|comma operator|ignoring return value/,
    };
  });
}
