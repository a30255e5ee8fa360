import { integerOf } from '../../clang/constant';
import { bare, initialValueOf, nodesIn, type Node } from '../../clang/tree';
import {
  allNodes,
  isAssignment,
  isDead,
  isSound,
  LOOPS,
  partsOf,
  topOf,
  userOf,
  variableOf,
} from '../code';
import type { Finding, Subject } from '../finding';

const LEAVES = /^(?:Break|Continue|Return|Goto)Stmt$/;
const CHOOSES = /^(?:IfStmt|SwitchStmt|ConditionalOperator)$/;

/** The last value of the counter of `for (int i = A; i < B; i++)`, if every pass reaches `use`. */
function lastPass(use: Node): bigint | undefined {
  const counter = use.target;
  const loop = counter?.parent?.parent;
  if (use.kind !== 'DeclRefExpr' || loop?.kind !== 'ForStmt') return undefined;
  const { test, step, body } = partsOf(loop);
  const initial = initialValueOf(counter!);
  if (!initial || !body || step?.operator !== '++' || !/^<=?$/.test(test?.operator ?? ''))
    return undefined;
  if ([test!, step].some(({ children }) => bare(children[0]!).target !== counter)) return undefined;
  for (let node = use.parent; node !== loop; node = node.parent) {
    if (!node || CHOOSES.test(node.kind) || LOOPS.has(node.kind)) return undefined;
    if (node.operator === '&&' || node.operator === '||') return undefined;
  }
  const upsets = (node: Node) =>
    LEAVES.test(node.kind) ||
    ((isAssignment(node) || node.operator === '&') && variableOf(node.children[0]!) === counter);
  const [first, bound] = [integerOf(initial), integerOf(test!.children[1]!)];
  if (first === undefined || bound === undefined || nodesIn(body).some(upsets)) return undefined;
  const last = test!.operator === '<' ? bound - 1n : bound;
  return last >= first ? last : undefined;
}

/** Only a constant or a `switch` on one decides whether it runs, and this does not follow which. */
function isDecidedAtBuild(node: Node): boolean {
  for (let child = node; child.parent; child = child.parent) {
    const { kind, children } = child.parent;
    if (kind === 'SwitchStmt' && integerOf(children[0]!) !== undefined) return true;
    const before = kind === 'CompoundStmt' ? children.slice(0, children.indexOf(child)) : [];
    const exits = (earlier: Node) =>
      earlier.kind === 'IfStmt' &&
      integerOf(earlier.children[0]!) !== undefined &&
      nodesIn(earlier).some((inner) => LEAVES.test(inner.kind) && !isDead(inner));
    if (before.some(exits)) return true;
  }
  return false;
}

export const indexRange = ({ analysis }: Subject): Finding[] =>
  allNodes(analysis).flatMap((access) => {
    if (access.kind !== 'ArraySubscriptExpr') return [];
    const [array, index] = access.children.map(bare) as [Node, Node];
    const length = array.type?.kind === 'array' ? array.type.length : undefined;
    // A struct may end in an array of 0 or 1 that stands for as many as follow.
    if (length === undefined || (array.kind === 'MemberExpr' && length <= 1)) return [];
    const constant = integerOf(index);
    const value = constant ?? lastPass(index);
    const end =
      userOf(access)?.operator === '&' ||
      (access.type?.kind === 'array' && userOf(access)?.kind !== access.kind)
        ? length + 1
        : length;
    if (value === undefined || (value >= 0 && value < end)) return [];
    if (isDead(access) || isDecidedAtBuild(access) || !isSound(analysis, topOf(access))) return [];
    const name = analysis.sourceOf(array) ?? array.name;
    const subject =
      constant === undefined
        ? `In the loop's last pass ${index.name} is ${value}, which`
        : `Index ${value}`;
    const declared = array.target ?? variableOf(array);
    return {
      at: access,
      message: `${subject} is outside ${name ? `'${name}'` : 'the array'}, whose indices are 0 to ${length - 1}.`,
      related: declared && [{ at: declared, message: 'it is declared here' }],
      repeats: /^array index/,
    };
  });
