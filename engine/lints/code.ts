import type { Analysis } from '../clang/analysis';
import { integerOf } from '../clang/constant';
import type { ClangDiagnostic } from '../clang/diagnostics';
import { bare, calleeOf, isWrapper, nodesIn, type Node, type Token } from '../clang/tree';
import type { DriverPlace } from '../logs/diagnostic';

// Questions about code that several lints ask.

export const LOOPS = new Set(['ForStmt', 'WhileStmt', 'DoStmt']);

/** Of a `for` or a `while`, in the same four parts. */
export function partsOf({ kind, children }: Node) {
  const given = children.map((child) => (child.kind === 'Absent' ? undefined : child));
  if (kind === 'ForStmt')
    return { start: given[0], test: given[2], step: given[3], body: given[4] };
  const [test, body] = kind === 'DoStmt' ? [given[1], given[0]] : given;
  return { test, body };
}

/** What a node is part of, past brackets and implicit casts. */
export function userOf(node: Node): Node | undefined {
  let user = node.parent;
  while (user && isWrapper(user)) user = user.parent;
  return user;
}

export function topOf(node: Node): Node {
  while (node.parent) node = node.parent;
  return node;
}

export const isAssignment = ({ kind, operator }: Node): boolean =>
  kind === 'CompoundAssignOperator' || operator === '=' || operator === '++' || operator === '--';

/** The variable that an lvalue is, or is an element, a field or a lane of, with no pointer between. */
export function variableOf(lvalue: Node): Node | undefined {
  const node = bare(lvalue);
  if (node.kind === 'DeclRefExpr') return node.target;
  const isPart = /^(?:ArraySubscript|Member|ExtVectorElement)Expr$/.test(node.kind);
  const whole = isPart ? bare(node.children[0]!) : undefined;
  return whole && whole.type?.kind !== 'pointer' ? variableOf(whole) : undefined;
}

/** The same expression, with no effects. */
export function areAlike(one: Node, other: Node): boolean {
  const [a, b] = [bare(one), bare(other)];
  return (
    (['kind', 'name', 'operator', 'value', 'target'] as const).every((key) => a[key] === b[key]) &&
    !isAssignment(a) &&
    (a.kind !== 'CallExpr' || /^get_/.test(calleeOf(a) ?? '')) &&
    a.children.length === b.children.length &&
    a.children.every((child, i) => areAlike(child, b.children[i]!))
  );
}

/** A constant condition keeps it from running, as when a macro selects among variants. */
export function isDead(node: Node): boolean {
  for (let child = node, parent = node.parent; parent; child = parent, parent = parent.parent) {
    const { kind, operator, children } = parent;
    if (kind === 'UnaryExprOrTypeTraitExpr') return true;
    const index = children.indexOf(child);
    const chooses =
      /^(?:IfStmt|ConditionalOperator)$/.test(kind) || /^(?:&&|\|\|)$/.test(operator ?? '');
    const test = chooses && index ? integerOf(children[0]!) : undefined;
    if (test !== undefined && !test === (index === 1 && operator !== '||')) return true;
  }
  return false;
}

const nodeLists = new WeakMap<object, Node[]>();

export function allNodes({ declarations }: Analysis): Node[] {
  if (!nodeLists.has(declarations)) nodeLists.set(declarations, declarations.flatMap(nodesIn));
  return nodeLists.get(declarations)!;
}

export const errorsOf = ({ diagnostics }: Analysis): ClangDiagnostic[] =>
  diagnostics.filter(({ level, place }) => level === 'error' && place);

/** Whether a place is on one of a node's lines. */
export const spans = ({ begin, end }: Node, place: Pick<Token, 'file' | 'line'> | undefined) =>
  !!begin &&
  !!end &&
  place?.file === begin.file &&
  place.line >= begin.line &&
  place.line <= end.line;

/** Clang drops a statement that it can't read, so what is left of such a function proves nothing. */
export const isSound = (analysis: Analysis, declared: Node): boolean =>
  !errorsOf(analysis).some(({ place }) => spans(declared, place));

export function isAt(token: Token | undefined, place: DriverPlace | undefined): boolean {
  return (
    !!token &&
    token.file === place?.file &&
    token.line === place.line &&
    token.column === place.column
  );
}
