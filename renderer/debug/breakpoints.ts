import { create } from 'zustand';
import type { Breakpoint, SourceLine } from '../../shared/debug/model';
import { onMoved } from '../documents/moves';
import { getDocument, useDocuments } from '../documents/store';
import { readSlice, storeOften } from '../workbench/persist';
import { askText } from '../workbench/question';
import { BREAKPOINTS } from '../workbench/slices';

export type PlacedBreakpoint = Breakpoint & SourceLine;

export const useBreakpoints = create<readonly PlacedBreakpoint[]>(() => []);

const isAt = (place: SourceLine) => (one: SourceLine) =>
  one.file === place.file && one.line === place.line;

/** In the order of the files and lines, with one on a line. */
export function setBreakpoints(all: readonly PlacedBreakpoint[]): void {
  const distinct = all.filter((one, i) => all.findIndex(isAt(one)) === i);
  useBreakpoints.setState(
    distinct.sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line),
    true,
  );
}

onMoved((from, to) =>
  setBreakpoints(
    useBreakpoints.getState().map((one) => (one.file === from ? { ...one, file: to } : one)),
  ),
);

/** From one start to the next, for the files that are open. */
export function keepBreakpoints(): void {
  setBreakpoints(readSlice(BREAKPOINTS)?.breakpoints ?? []);
  const ofOpenFiles = () => useBreakpoints.getState().filter(({ file }) => getDocument(file));
  const changed = storeOften(BREAKPOINTS, () => ({ breakpoints: ofOpenFiles() }));
  useBreakpoints.subscribe(changed);
  useDocuments.subscribe(({ tabs }, before) => {
    if (before.started && tabs !== before.tabs && useBreakpoints.getState().length) changed();
  });
}

export function toggleBreakpoint({ file, line }: SourceLine): void {
  const all = useBreakpoints.getState();
  const others = all.filter((one) => !isAt({ file, line })(one));
  setBreakpoints(others.length < all.length ? others : [...all, { file, line }]);
}

export async function editCondition({ file, line }: SourceLine): Promise<void> {
  const text = await askText({
    title: `Stop on line ${line} only where`,
    answer: 'Set',
    value: useBreakpoints.getState().find(isAt({ file, line }))?.condition ?? '',
    validate: () => undefined,
  });
  if (text === undefined) return;
  setBreakpoints([
    { file, line, condition: text.trim() || undefined },
    ...useBreakpoints.getState(),
  ]);
}
