import { nodesOf, type Functions } from '../../shared/c/walk';

/** The names in a function and in all that it calls. Nothing if some of that could not be read. */
export function namesReached(functions: Functions, kernel: string): Set<string> | undefined {
  if (!functions.has(kernel)) return undefined;
  const names = new Set([kernel]);
  for (const name of names) {
    const body = functions.get(name)?.body;
    for (const { op, text } of body ? nodesOf(body) : []) {
      if (op === 'unread') return undefined;
      if (op === 'call') names.add(text);
    }
  }
  return names;
}
