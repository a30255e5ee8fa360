import { integerOf } from '../../clang/constant';
import { bare, initialValueOf, nodesIn, type Node } from '../../clang/tree';
import { scalarOf } from '../../clang/types';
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

/** The first and last value of the counter of a loop such as `for (i = A; i < B; i++)`, and the counter. */
function countOf(loop: Node) {
  const { start, test, step, body } = partsOf(loop);
  const rises = step?.operator === '++';
  if (!start || !body || !(rises || step?.operator === '--')) return undefined;
  if (!(rises ? /^<=?$/ : /^>=?$/).test(test?.operator ?? '')) return undefined;
  const counter = bare(step!.children[0]!).target;
  if (!counter || bare(test!.children[0]!).target !== counter) return undefined;
  const assigns = start.operator === '=' && bare(start.children[0]!).target === counter;
  const initial = assigns ? start.children[1] : counter.parent === start && initialValueOf(counter);
  const [first, bound] = [initial ? integerOf(initial) : undefined, integerOf(test!.children[1]!)];
  const upsets = (node: Node) =>
    LEAVES.test(node.kind) ||
    ((isAssignment(node) || node.operator === '&') && variableOf(node.children[0]!) === counter);
  if (first === undefined || bound === undefined || nodesIn(body).some(upsets)) return undefined;
  const last = test!.operator!.endsWith('=') ? bound : bound + (rises ? -1n : 1n);
  // Compared as unsigned, a negative start makes no pass.
  const wraps = first < 0 && scalarOf(test!.children[0]!.type)?.startsWith('u');
  return !wraps && (rises ? last >= first : last <= first) ? { counter, first, last } : undefined;
}

/** The values of an index such as `i` or `i + 1` in the first and last pass, if every pass reaches it. */
function passesOf(index: Node): [string, bigint][] {
  const shifted = index.kind === 'BinaryOperator' && /^[-+]$/.test(index.operator!);
  const use = shifted ? bare(index.children[0]!) : index;
  const shift = shifted ? integerOf(index.children[1]!) : 0n;
  if (use.kind !== 'DeclRefExpr' || shift === undefined) return [];
  for (let child = index; child.parent; child = child.parent) {
    const { kind, operator, children } = child.parent;
    if (CHOOSES.test(kind) || operator === '&&' || operator === '||') break;
    if (!LOOPS.has(kind)) continue;
    const count = child === children.at(-1) ? countOf(child.parent) : undefined;
    if (!count) break;
    if (count.counter !== use.target) continue;
    const by = index.operator === '-' ? -shift : shift;
    return [
      ['first', count.first + by],
      ['last', count.last + by],
    ];
  }
  return [];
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
    const values: [string, bigint][] = constant === undefined ? passesOf(index) : [['', constant]];
    const end =
      userOf(access)?.operator === '&' ||
      (access.type?.kind === 'array' && userOf(access)?.kind !== access.kind)
        ? length + 1
        : length;
    const [pass, value] = values.find(([, one]) => one < 0 || one >= end) ?? [];
    if (value === undefined) return [];
    if (isDead(access) || isDecidedAtBuild(access) || !isSound(analysis, topOf(access))) return [];
    const name = analysis.sourceOf(array) ?? array.name;
    const subject = pass
      ? `In the loop's ${pass} pass ${analysis.sourceOf(index) ?? 'the index'} is ${value}, which`
      : `Index ${value}`;
    const declared = array.target ?? variableOf(array);
    return {
      at: access,
      message: `${subject} is outside ${name ? `'${name}'` : 'the array'}, whose indices are 0 to ${length - 1}.`,
      related: declared && [{ at: declared, message: 'it is declared here' }],
      repeats: /^array index/,
    };
  });
