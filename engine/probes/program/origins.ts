import { initialValueOf, isKernel, parametersOf, type Node, type Type } from '../../clang/tree';
import { passedTo, type CallGraph } from './calls';
import {
  arrayOf,
  enclosing,
  functionOf,
  isAssignment,
  isCast,
  isConstant,
  isStep,
  isVariable,
  subscriptOf,
  userOf,
  withoutBrackets,
} from './nodes';

/** One step from a pointer towards the memory that it was made from. */
export type Lead =
  /** The value of a variable whose every change is seen. */
  | { readonly kind: 'variable'; readonly node: Node }
  /** The address of a variable, or of a part of it. */
  | { readonly kind: 'memory'; readonly node: Node }
  | { readonly kind: 'same' | 'converted'; readonly node: Node }
  | { readonly kind: 'either'; readonly nodes: readonly Node[] }
  | { readonly kind: 'returned'; readonly node: Node }
  /** `unknown` was read from memory or made from an integer. `literal` is a string or the like. */
  | { readonly kind: 'null' | 'unknown' | 'literal' };

/** A kernel's parameter, a variable, or memory that only its address can tell. */
export type MemoryOrigin = Node | 'unknown';

export const isImage = (type: Type | undefined): boolean =>
  type?.kind === 'other' && /^image\w+_t$/.test(type.name);

export const isSampler = (type: Type | undefined): boolean =>
  type?.kind === 'other' && type.name === 'sampler_t';

/** Whether values of the type have a region that travels with them. */
export const hasRegion = (type: Type | undefined): boolean =>
  (type?.kind === 'pointer' && type.target.kind !== 'function') || isImage(type) || isSampler(type);

/** Whether a use of a variable, or of a part of it, lets its address out. */
function letsOut(use: Node): boolean {
  const user = userOf(use);
  if (!user) return false;
  const isPart =
    user.kind === 'ExtVectorElementExpr' ||
    user.operator === '.' ||
    (user.kind === 'ArraySubscriptExpr' && use.type?.kind === 'vector');
  if (isPart) return letsOut(user);
  if (user.operator === 'ArrayToPointerDecay') {
    const subscript = userOf(user);
    return subscript?.kind !== 'ArraySubscriptExpr' || letsOut(subscript);
  }
  return (user.kind === 'UnaryOperator' && user.operator === '&') || user.kind === 'GCCAsmStmt';
}

/** Which memory each pointer of a program may lead to. */
export class Origins {
  /** Variables that can change with no assignment to their name. */
  private readonly exposed = new Set<Node>();
  /** What is assigned to each variable, passed for each parameter and returned by each function. */
  private readonly given = new Map<Node, Node[]>();
  private readonly solved = new Map<Node, ReadonlySet<MemoryOrigin>>();

  constructor(private readonly graph: CallGraph) {
    const give = (to: Node | undefined, value: Node | undefined) => {
      if (!to || !value || !hasRegion(value.type)) return;
      (this.given.get(to) ?? this.given.set(to, []).get(to)!).push(value);
    };
    for (const node of graph.nodesOf()) {
      const { kind, target, children } = node;
      const called = graph.called(node);
      if (kind === 'DeclRefExpr' && isVariable(target) && letsOut(node)) this.exposed.add(target);
      else if (kind === 'VarDecl') give(node, initialValueOf(node));
      else if (kind === 'ReturnStmt') give(functionOf(node), children[0]);
      else if (isAssignment(node)) give(withoutBrackets(children[0]!).target, children[1]);
      else if (called) for (const pair of passedTo(called, node)) give(...pair);
    }
  }

  isExposed(variable: Node): boolean {
    return this.exposed.has(variable);
  }

  /** Whether a variable has a region beside it. */
  isTracked(variable: Node | undefined): variable is Node {
    if (!isVariable(variable) || !hasRegion(variable.type) || this.isExposed(variable))
      return false;
    if (variable.kind === 'ParmVarDecl') return true;
    const { kind, space = 'private' } = variable.type!;
    const inBody = !!enclosing(variable, (above) => above.kind === 'CompoundStmt');
    return kind === 'pointer' && space === 'private' && inBody;
  }

  leadOf(node: Node): Lead {
    const { kind, operator, children } = node;
    const [first, second] = children;
    if (isConstant(node)) return { kind: 'null' };
    if (kind === 'ParenExpr') return { kind: 'same', node: first! };
    if (operator === 'LValueToRValue' || kind === 'CompoundAssignOperator' || isStep(node)) {
      const { kind: read, target } = withoutBrackets(first!);
      const isSeen = read === 'DeclRefExpr' && this.isTracked(target);
      return isSeen ? { kind: 'variable', node: target } : { kind: 'unknown' };
    }
    if (arrayOf(node) || (kind === 'UnaryOperator' && operator === '&'))
      return this.leadOfPlace(first!);
    if (isCast(node) && hasRegion(first!.type))
      return { kind: operator === 'AddressSpaceConversion' ? 'converted' : 'same', node: first! };
    if (kind === 'BinaryOperator')
      return { kind: 'same', node: second!.type?.kind === 'pointer' ? second! : first! };
    if (kind === 'ConditionalOperator') return { kind: 'either', nodes: children.slice(1) };
    const called = this.graph.called(node);
    return called ? { kind: 'returned', node: called } : { kind: 'unknown' };
  }

  /** Where the address of an lvalue leads. */
  leadOfPlace(place: Node): Lead {
    const node = withoutBrackets(place);
    const { kind, target, children } = node;
    if (kind === 'DeclRefExpr' && isVariable(target)) return { kind: 'memory', node: target };
    if (!/^(?:ArraySubscriptExpr|MemberExpr|ExtVectorElementExpr|UnaryOperator)$/.test(kind))
      return { kind: 'literal' };
    const base = kind === 'ArraySubscriptExpr' ? subscriptOf(node)[0] : children[0]!;
    return base.type?.kind === 'pointer' ? { kind: 'same', node: base } : this.leadOfPlace(base);
  }

  of(pointer: Node): ReadonlySet<MemoryOrigin> {
    let origins = this.solved.get(pointer);
    if (!origins) this.solved.set(pointer, (origins = this.follow(pointer)));
    return origins;
  }

  private follow(pointer: Node): Set<MemoryOrigin> {
    const origins = new Set<MemoryOrigin>();
    const pending = new Set([pointer]);
    for (const node of pending) {
      const lead = this.leadOf(node);
      let next: readonly Node[] = [];
      if (lead.kind === 'unknown') origins.add('unknown');
      else if (lead.kind === 'memory') origins.add(lead.node);
      else if (lead.kind === 'either') next = lead.nodes;
      else if (lead.kind === 'same' || lead.kind === 'converted') next = [lead.node];
      else if (lead.kind === 'variable' || lead.kind === 'returned') {
        const { parent } = lead.node;
        if (parent && isKernel(parent) && parametersOf(parent).includes(lead.node))
          origins.add(lead.node);
        next = this.given.get(lead.node) ?? [];
      }
      for (const value of next) pending.add(value);
    }
    return origins;
  }
}
