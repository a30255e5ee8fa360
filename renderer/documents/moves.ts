type Listener = (from: string, to: string) => void;

const listeners: Listener[] = [];

/** Calls `listener` just before a renamed document, or one saved under a new name, is shown. */
export const onMoved = (listener: Listener): void => void listeners.push(listener);

export function announceMove(from: string, to: string): void {
  if (from !== to) for (const listener of listeners) listener(from, to);
}

/** A map by path, whose entries follow their documents. */
export function mapByPath<Value>(): Map<string, Value> {
  const map = new Map<string, Value>();
  onMoved((from, to) => {
    if (map.has(from)) map.set(to, map.get(from)!);
    map.delete(from);
  });
  return map;
}
