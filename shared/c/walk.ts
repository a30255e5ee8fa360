import type { Declarator, Node, Type } from './tree';

export const isDeclarator = (node: Node): node is Declarator => node.op === 'declarator';

export const isKernel = ({ qualifiers }: Declarator): boolean =>
  qualifiers.some((word) => /^(?:__)?kernel$/i.test(word));

/** The type that pointers and arrays lead to. */
export function baseOf(type: Type): Type {
  while ('of' in type) type = type.of;
  return type;
}

/** Each node, before those that it holds. A long sum is too deep for a walk that recurses. */
export function nodesOf(root: Node): Node[] {
  const nodes: Node[] = [];
  for (const pending = [root]; pending.length;) {
    const node = pending.pop()!;
    nodes.push(node);
    for (let i = node.args.length; i--;) pending.push(node.args[i]!);
  }
  return nodes;
}

export type Functions = ReadonlyMap<string, { params: readonly Declarator[]; body: Node }>;

/** Those inside braces too, such as the ones of an `extern "C"` that is meant for the host. */
export function functionsOf(root: Node): Functions {
  const found = nodesOf(root).filter(({ op }) => op === 'function');
  const parts = found.map(({ args }) => args as [Declarator, Node]);
  return new Map(parts.map(([head, body]) => [head.text, { params: head.parameters || [], body }]));
}
