import { create } from 'zustand';
import type { QueryOf } from '../../shared/results/queries';
import { call } from '../ipc';
import { notify } from '../workbench/notices';
import { pointAt } from './pointer';
import { choose, selectElement, useResults } from './store';
import { ask } from './useQuery';
import { viewStateOf } from './view-state';
import { VIEWS } from './views';

/** Selects an element, in a view that can show it. */
export function revealElement(index: number): void {
  const { shown, choices } = useResults.getState();
  if (shown && !VIEWS[viewStateOf(shown, choices).view].showsElements) choose({ view: 'table' });
  pointAt(undefined);
  selectElement(index);
}

/** Goes to the next such element after the selection. */
export async function findNext(target: QueryOf<'find'>['target']): Promise<void> {
  const { shown, selection } = useResults.getState();
  if (!shown) return;
  const from = selection && selection.row < shown.buffer.length ? selection.row + 1 : 0;
  const index = await ask({ kind: 'find', ...shown.valuesRef, target, from });
  if (index !== undefined && index >= 0 && shown === useResults.getState().shown)
    revealElement(index);
}

export const useSaving = create(() => false);

export async function saveBuffer(): Promise<void> {
  const { shown } = useResults.getState();
  if (!shown || useSaving.getState()) return;
  useSaving.setState(true, true);
  try {
    const saved = await call('data.save', shown.ref);
    if (saved?.note) notify(saved.note);
    if (saved) pointAt(`Saved ${saved.path}`);
  } finally {
    useSaving.setState(false, true);
  }
}
