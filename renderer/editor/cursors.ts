import { onMoved } from '../documents/moves';
import { hasTab } from '../documents/store';
import { readSlice, storeOften } from '../workbench/persist';
import { CURSORS } from '../workbench/slices';
import type { IPosition } from './monaco';

/** By path, from one start to the next. Columns are the editor's own. */
let cursors: Record<string, { line: number; column: number }> = {};
onMoved((from, to) => cursors[from] && (cursors[to] = cursors[from]));

let changed = () => {};

export function keepCursors(): void {
  cursors = readSlice(CURSORS)?.cursors ?? {};
  const snapshot = () => ({
    cursors: Object.fromEntries(Object.entries(cursors).filter(([path]) => hasTab(path))),
  });
  changed = storeOften(CURSORS, snapshot, { pauseMs: 2000 });
}

export function noteCursor(path: string, { lineNumber: line, column }: IPosition): void {
  cursors[path] = { line, column };
  changed();
}

export const lastCursor = (path: string): IPosition | undefined =>
  cursors[path] && { lineNumber: cursors[path].line, column: cursors[path].column };
