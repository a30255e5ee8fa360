import { closerOf } from '../../shared/c/tokens';

/** `mixed` is also all that can't be told, as when the pointer is moved or handed on. */
export type PointerUse = 'stores' | 'loads' | 'mixed';

const UPDATE = /^(\+\+|--|([-+*/%&|^]|<<|>>)=)$/;
const STATEMENT_START = new Set([';', '{', '}', ')', 'else']);

/** The function among whose arguments the token at `at` stands. */
function calleeAround(body: readonly string[], at: number): string {
  for (let i = at, depth = 0; i > 0 && body[i] !== ';'; i--) {
    if (body[i] === ')') depth++;
    else if (body[i] === '(' && depth-- === 0) return body[i - 1]!;
  }
  return '';
}

function useAt(body: readonly string[], at: number): PointerUse {
  const before = body[at - 1]!;
  if (body[at + 1] !== '[' && body[at + 1] !== '->') {
    if (before === '*') {
      return STATEMENT_START.has(body[at - 2]!) && body[at + 1] === '=' ? 'stores' : 'mixed';
    }
    const callee = calleeAround(body, at);
    return /^vstore/.test(callee) ? 'stores' : /^vload/.test(callee) ? 'loads' : 'mixed';
  }
  let next = at + 1;
  while (['[', '.', '->'].includes(body[next]!)) {
    next = body[next] === '[' ? closerOf(body, next) + 1 : next + 2;
  }
  if (before === '&' || UPDATE.test(body[next]!) || /^(\+\+|--)$/.test(before)) return 'mixed';
  return body[next] === '=' ? 'stores' : 'loads';
}

/** With no use at all, nothing reads the memory, as with `stores`. */
export const combineUses = ([first = 'stores', ...rest]: readonly PointerUse[]): PointerUse =>
  rest.every((use) => use === first) ? first : 'mixed';

/** What a function's body, with its macros expanded, does through one of its pointers. */
export function pointerUse(body: readonly string[], name: string): PointerUse {
  const isPointer = (token: string, at: number) =>
    token === name && body[at - 1] !== '.' && body[at - 1] !== '->';
  return combineUses(body.flatMap((token, at) => (isPointer(token, at) ? useAt(body, at) : [])));
}
