type Listener = (from: string, to: string) => void;

const listeners: Listener[] = [];

/** Calls `listener` just before a renamed document, or one saved under a new name, is shown. */
export const onMoved = (listener: Listener): void => void listeners.push(listener);

export function announceMove(from: string, to: string): void {
  if (from !== to) for (const listener of listeners) listener(from, to);
}

/** The same record, with one entry under its new path. */
export const withMovedKey = <Value>(
  record: Readonly<Record<string, Value>>,
  from: string,
  to: string,
) =>
  Object.fromEntries(
    Object.entries(record).map(([path, value]) => [path === from ? to : path, value]),
  );

/** A map by path, whose entries follow their documents. */
export function mapByPath<Value>(): Map<string, Value> {
  const map = new Map<string, Value>();
  onMoved((from, to) => {
    if (map.has(from)) map.set(to, map.get(from)!);
    map.delete(from);
  });
  return map;
}
