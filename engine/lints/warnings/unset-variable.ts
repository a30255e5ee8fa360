import { inUse, type Analysis } from '../../clang/analysis';
import { integerOf } from '../../clang/constant';
import { bare, bodyOf, initialValueOf, nodesIn, type Node } from '../../clang/tree';
import { scalarOf } from '../../clang/types';
import { isAssignment, isDead, isSound, LOOPS, partsOf, userOf, variableOf } from '../code';
import type { Cure, Finding, Subject } from '../finding';

const CHOOSES = /^(?:IfStmt|SwitchStmt|ConditionalOperator)$/;
const LEAVES = /^(?:Break|Continue|Return)Stmt$/;

/** The nodes in the order of their first execution: operands before operators, a loop's step last. */
function inOrder(node: Node, found: Node[] = []): Node[] {
  const { start, test, body, step } = node.kind === 'ForStmt' ? partsOf(node) : {};
  const children = node.kind === 'ForStmt' ? [start, test, body, step] : node.children;
  for (const child of children) if (child) inOrder(child, found);
  found.push(node);
  return found;
}

/** The variable whose value `node` takes, or whose address it lets out. */
function touchedBy(node: Node): { variable?: Node; reads: boolean } | undefined {
  const of = (reads: boolean) => ({ variable: variableOf(node.children[0]!), reads });
  if (node.operator === 'LValueToRValue') return of(true);
  if (isAssignment(node)) return of(node.operator !== '=');
  if (node.kind === 'UnaryOperator' && node.operator === '&') return of(false);
  const escapes =
    node.operator === 'ArrayToPointerDecay' && node.parent?.kind !== 'ArraySubscriptExpr';
  return escapes ? of(false) : undefined;
}

/** Nothing that varies decides whether the first pass of the loops around it reaches `read`. */
function isReachedAtOnce(read: Node, outermost: Node): boolean {
  for (let child = read; child !== outermost; child = child.parent!) {
    const { kind, operator, children } = child.parent!;
    const index = children.indexOf(child);
    if (index && (CHOOSES.test(kind) || operator === '&&' || operator === '||')) return false;
    const before = kind === 'CompoundStmt' ? children.slice(0, index) : [];
    if (before.flatMap(nodesIn).some((node) => LEAVES.test(node.kind))) return false;
    // An inner loop may have no pass at first, as in `for (k = 0; k < j; k++)`.
    if (child.parent !== outermost && LOOPS.has(kind) && !hasFixedBounds(child.parent!, outermost))
      return false;
  }
  return true;
}

function hasFixedBounds(loop: Node, outermost: Node): boolean {
  const { start, test } = partsOf(loop);
  const own = new Set(nodesIn(loop).flatMap(changedBy));
  const changed = new Set(nodesIn(outermost).flatMap(changedBy));
  return [start, test]
    .flatMap((part) => (part ? nodesIn(part) : []))
    .every(({ target }) => !target || own.has(target) || !changed.has(target));
}

const changedBy = (node: Node): Node[] => {
  if (node.kind === 'VarDecl')
    return integerOf(initialValueOf(node) ?? node) === undefined ? [node] : [];
  const variable = isAssignment(node) ? variableOf(node.children[0]!) : undefined;
  return variable ? [variable] : [];
};

/** The outermost loop around `node` that the variable's declaration is outside of. */
function loopAround(node: Node, variable: Node): Node | undefined {
  let loop: Node | undefined;
  const block = variable.parent!.parent;
  for (let at = node.parent; at && at !== block?.parent; at = at.parent) {
    if (LOOPS.has(at.kind)) loop = at;
  }
  return loop;
}

/** Only a sum or a product has an obvious first value. */
function cureFor(variable: Node, read: Node): Cure[] {
  const neutral = { '+=': 0, '-=': 0, '++': 0, '|=': 0, '^=': 0, '*=': 1 }[read.operator!];
  const token = variable.end && inUse(variable.end);
  const { type } = variable;
  const isArray = type?.kind === 'array';
  if (neutral === undefined || !token || (isArray ? neutral : !scalarOf(type))) return [];
  const value = isArray ? '{0}' : neutral;
  const after = {
    ...token,
    offset: token.offset + token.length,
    column: token.column + token.length,
    length: 0,
  };
  return [
    {
      title: `Start ${variable.name} at ${neutral}`,
      edits: [{ token: after, text: ` = ${value}` }],
    },
  ];
}

/** A copy, as in a sliding window, or a choice made with `select`, may never look at the value. */
function isOnlyPassedOn(read: Node, variable: Node): boolean {
  if (read.operator !== 'LValueToRValue') return false;
  let user = userOf(read);
  while (/^(?:InitList|CompoundLiteral)Expr$/.test(user?.kind ?? '')) user = userOf(user!);
  if (user?.type?.text === 'void' && user.kind === 'CStyleCastExpr') return true;
  if (user?.kind === 'CallExpr')
    return (
      /^(?:select|(?:sub|work)_group_broadcast)$/.test(bare(user.children[0]!).name ?? '') ||
      !!bare(user.children[0]!).target
    );
  const copied =
    user?.operator === '=' ? variableOf(user.children[0]!) : user?.kind === 'VarDecl' && user;
  return (
    !!copied &&
    (copied !== variable || variable.type?.kind !== 'scalar') &&
    copied.type?.space === 'private' &&
    !!loopAround(read, variable)
  );
}

const hasBranches = ({ text }: Analysis, { begin }: Node, read: Node) =>
  /^\s*#\s*if/m.test(text.latin1(begin!.file, begin!.offset, read.begin!.offset));

/** Reads that no assignment can come before. One that only some paths set is left to Check. */
export function unsetVariable({ analysis }: Subject): Finding[] {
  return [...analysis.functions.values()].flatMap((declared) => {
    const nodes = inOrder(bodyOf(declared)!);
    if (
      !isSound(analysis, declared) ||
      nodes.some(({ kind }) => /^(?:Goto|GCCAsm)Stmt$/.test(kind))
    )
      return [];
    const unset = new Set<Node>();
    const findings: Finding[] = [];
    for (const node of nodes) {
      if (node.kind === 'VarDecl' && !node.initialised && node.type?.space === 'private')
        unset.add(node);
      const { variable, reads } = touchedBy(node) ?? {};
      if (!variable || !unset.has(variable) || (reads && isDead(node))) continue;
      unset.delete(variable);
      if (!reads || isOnlyPassedOn(node, variable)) continue;
      const loop = loopAround(node, variable);
      const setLater =
        loop &&
        nodesIn(loop).some((other) => {
          const touch = touchedBy(other);
          return touch?.variable === variable && !touch.reads;
        });
      if (setLater && !isReachedAtOnce(node, loop)) continue;
      findings.push({
        at: bare(node.children[0]!),
        message: `'${variable.name}' is read before anything sets it${setLater ? ", in the loop's first pass" : ''}.`,
        hints: [
          'A private variable starts with whatever was there, which differs from one device to another.',
          ...(hasBranches(analysis, variable, node)
            ? [
                'An #if lies between the two. If a branch of it sets the variable, this build may lack a define.',
              ]
            : []),
        ],
        related: [{ at: variable, message: 'it is declared here, with no value' }],
        cures: cureFor(variable, node),
        repeats: /uninitialized/,
      });
    }
    return findings;
  });
}
