import { bare, calleeOf, initialValueOf, type Node } from '../../clang/tree';

export const isLoop = ({ kind }: Node): boolean => /^(?:For|While|Do)Stmt$/.test(kind);

export const isCast = ({ kind }: Node): boolean =>
  kind === 'ImplicitCastExpr' || kind === 'CStyleCastExpr';

export const isVariable = (node: Node | undefined): node is Node =>
  node?.kind === 'VarDecl' || node?.kind === 'ParmVarDecl';

/** `++` or `--` */
export const isStep = ({ kind, operator }: Node): boolean =>
  kind === 'UnaryOperator' && (operator === '++' || operator === '--');

export const isAssignment = ({ kind, operator }: Node): boolean =>
  kind === 'BinaryOperator' && operator === '=';

export function withoutBrackets(node: Node): Node {
  while (node.kind === 'ParenExpr') node = node.children[0]!;
  return node;
}

/** The nearest node above that is no pair of brackets. */
export function userOf({ parent }: Node): Node | undefined {
  return parent?.kind === 'ParenExpr' ? userOf(parent) : parent;
}

export function enclosing(node: Node, test: (above: Node) => boolean): Node | undefined {
  let above = node.parent;
  while (above && !test(above)) above = above.parent;
  return above;
}

export const functionOf = (node: Node): Node | undefined =>
  enclosing(node, ({ kind }) => kind === 'FunctionDecl');

/** The two sides of `a[i]`, which C also lets one write as `i[a]`. */
export function subscriptOf({ children: [first, second] }: Node): [base: Node, index: Node] {
  return second!.type?.kind === 'pointer' ? [second!, first!] : [first!, second!];
}

/** The array that an expression stands for, where it has decayed to a pointer. */
export function arrayOf(pointer: Node): Node | undefined {
  const node = withoutBrackets(pointer);
  return node.operator === 'ArrayToPointerDecay' ? node.children[0] : undefined;
}

const FIXED = /(?:Literal|LiteralExpr|TraitExpr|OffsetOfExpr|ValueInitExpr)$/;
const COMBINES =
  /^(?:ParenExpr|ConstantExpr|\w+CastExpr|AsTypeExpr|InitListExpr|(?:Binary|Conditional)Operator)$/;
const constants = new WeakMap<Node, boolean>();

function foldsToConstant(node: Node): boolean {
  const { kind, operator, target, type, children } = node;
  if (kind === 'CompoundLiteralExpr') return type?.kind === 'vector' && children.every(isConstant);
  if (FIXED.test(kind)) return kind !== 'StringLiteral';
  if (kind === 'DeclRefExpr') {
    if (!isVariable(target)) return true;
    const initial = initialValueOf(target);
    const fixed = (type?.const || type?.space === 'constant') && !type.volatile;
    return !!fixed && type.kind === 'scalar' && !!initial && isConstant(initial);
  }
  const combines =
    COMBINES.test(kind) ||
    (kind === 'UnaryOperator' && /^[-+~!]$/.test(operator!)) ||
    !!calleeOf(node)?.startsWith('__builtin_');
  return combines && children.every(isConstant);
}

/** The compiler works it out, so it may stand where a constant must, and is left as it is. */
export function isConstant(node: Node): boolean {
  // `const int n = n;` is legal to write.
  if (!constants.has(node)) constants.set(node, false).set(node, foldsToConstant(node));
  return constants.get(node)!;
}

/** `tile`, for `tile[y][x]`, `*(tile + 1)` or `tile->x`. */
export function rootOf(node: Node): Node | undefined {
  const { kind, target, children } = bare(node);
  if (kind === 'DeclRefExpr') return target;
  const inner = children.find(({ type }) => type?.kind === 'pointer') ?? children[0];
  return kind === 'CallExpr' ? undefined : inner && rootOf(inner);
}
