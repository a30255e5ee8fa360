import { create } from 'zustand';
import type { QueryOf } from '../../shared/results/queries';
import { call } from '../ipc';
import { notify } from '../workbench/notices';
import type { Board } from './board';
import { selecting } from './choices';
import { selectedIn } from './tile-props';
import { ask } from './useQuery';
import { VIEWS } from './views';

/** Selects an element of the active tile, in a view that can show it. */
export function revealElement(board: Board, index: number): void {
  const view = board.viewState?.view;
  board.pointAt(board.state.active, undefined);
  board.choose({
    ...(view && !VIEWS[view].showsElements && { view: 'table' }),
    ...selecting(index),
  });
}

/** Goes to the next such element after the selection. */
export async function findNext(board: Board, target: QueryOf<'find'>['target']): Promise<void> {
  const tile = board.viewState;
  if (!tile) return;
  const from = (selectedIn(tile) ?? -1) + 1;
  const index = await ask(board, { kind: 'find', ...tile.shown.valuesRef, target, from });
  if (index !== undefined && index >= 0 && tile.shown === board.viewState?.shown)
    revealElement(board, index);
}

export const useSaving = create(() => false);

export async function saveBuffer(board: Board): Promise<void> {
  const shown = board.viewState?.shown;
  if (!shown || useSaving.getState()) return;
  useSaving.setState(true, true);
  try {
    const saved = await call('data.save', shown.ref);
    if (saved?.note) notify(saved.note);
    if (saved) board.pointAt(board.state.active, `Saved ${saved.path}`);
  } finally {
    useSaving.setState(false, true);
  }
}

export const MOST_TILES = 6;

/** Adds a buffer that is not on show yet, if there is one. */
export function addTile(board: Board): Promise<void> {
  const { specs, state } = board;
  const unseen = state.sources.find(({ id }) => !specs.some((spec) => spec.source === id));
  const added = { source: unseen?.id ?? specs[state.active]!.source };
  return board.setTiles([...specs, added], specs.length);
}

export function removeTile(board: Board, slot: number): Promise<void> {
  const { active } = board.state;
  const left = board.specs.filter((_, i) => i !== slot);
  return board.setTiles(left, active > slot ? active - 1 : active);
}

export function moveTile(board: Board, slot: number, to: number): Promise<void> {
  const { specs } = board;
  specs.splice(to, 0, ...specs.splice(slot, 1));
  return board.setTiles(specs, to);
}
