import { isAssignment } from '../../shared/c/expressions';
import type { Node } from '../../shared/c/tree';
import { nodesOf } from '../../shared/c/walk';

/** `mixed` is also all that can't be told, as when the pointer is moved or handed on. */
export type PointerUse = 'stores' | 'loads' | 'mixed';

const isAccess = ({ op }: Node) => ['index', 'member', 'u*'].includes(op);
const givesPointer = ({ op, text }: Node) =>
  ['+', '-', '+=', '?'].includes(op) || (op === 'cast' && text.includes('*'));

function useOf(pointer: Node, parentOf: (node: Node) => Node): PointerUse {
  let place = pointer;
  while (isAccess(parentOf(place)) && parentOf(place).args[0] === place) place = parentOf(place);
  let user = parentOf(place);
  if (place === pointer) {
    while (givesPointer(user)) user = parentOf(user);
    const callee = user.op === 'call' ? user.text : '';
    return /^vstore/.test(callee) ? 'stores' : /^vload/.test(callee) ? 'loads' : 'mixed';
  }
  if (!isAssignment(user.op) || user.args[0] !== place) return user.op === 'u&' ? 'mixed' : 'loads';
  return user.op === '=' ? 'stores' : 'mixed';
}

/** With no use at all, nothing reads the memory, as with `stores`. */
export const combineUses = ([first = 'stores', ...rest]: readonly PointerUse[]): PointerUse =>
  rest.every((use) => use === first) ? first : 'mixed';

/** What a function's body, with its macros expanded, does through one of its pointers. */
export function pointerUse(body: Node, name: string): PointerUse {
  const nodes = nodesOf(body);
  const parents = new Map(nodes.flatMap((node) => node.args.map((arg) => [arg, node] as const)));
  const uses = nodes.filter(({ op, text }) => text === name && op !== 'member');
  return combineUses(uses.map((node) => useOf(node, (child) => parents.get(child)!)));
}
