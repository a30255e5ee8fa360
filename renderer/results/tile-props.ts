import { useEffect, useEffectEvent } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Summary, ValueRange } from '../../shared/results/queries';
import type { Board } from './board';
import { linkedElement } from './carry';
import { selecting, type Choice } from './choices';
import { scaleKindOf, viewStateOf, type ViewState } from './view-state';

/** A tile, and what changes it. */
export interface TileProps extends ViewState {
  readonly board: Board;
  readonly slot: number;
  /** Whether other tiles stand beside it. */
  readonly several: boolean;
  readonly choose: (change: Choice) => void;
  readonly select: (index: number) => void;
  readonly pointAt: (over: number | string | undefined) => void;
}

export interface ViewProps extends TileProps {
  /** Of the lanes around `lane`, by lane. They may still be those of the run before. */
  readonly summaries?: { readonly current: boolean; readonly of: ReadonlyMap<number, Summary> };
}

export function useTileProps(board: Board): TileProps[] {
  const tiles = board.useTiles((state) => state.tiles);
  const choices = board.useTiles((state) => state.choices);
  return tiles.map((shown, slot) => ({
    ...viewStateOf(shown, choices[shown.key]),
    ...{ board, slot, several: tiles.length > 1 },
    choose: (change) => board.choose(change, slot),
    select: (index) => board.choose(selecting(index), slot),
    pointAt: (over) => board.pointAt(slot, over),
  }));
}

export const selectedIn = ({ choice: { selection }, shown }: ViewState): number | undefined =>
  selection && selection.row < shown.buffer.length ? selection.row : undefined;

/** The selected element, if the buffer has it. `reveal` is called each time one is selected. */
export function useSelection(tile: ViewState, reveal: (index: number) => void) {
  const index = selectedIn(tile);
  const onSelected = useEffectEvent(() => index !== undefined && reveal(index));
  useEffect(() => void onSelected(), [tile.choice.selection]);
  return index;
}

/** What the pointer is over in this tile, or the element that is linked to the one it is over in another. */
export function usePointed({ board, slot, shown }: TileProps, { own = true } = {}) {
  return board.usePointer((pointer) => {
    if (pointer.slot === slot) return own ? pointer.over : undefined;
    const from = board.state.tiles[pointer.slot ?? -1];
    if (!from || typeof pointer.over !== 'number') return undefined;
    return linkedElement(pointer.over, from, shown);
  });
}

/** The tile's own range or, while the scale is shared, one that covers all the tiles of its kind. */
export function useSharedRange(tile: TileProps, own: ValueRange | undefined) {
  const { board, slot, several } = tile;
  const kind = scaleKindOf(tile);
  const shared = board.useTiles(({ sharedScale }) => sharedScale) && several;
  const [least, most] = own ?? [];
  useEffect(() => {
    if (!shared || least === undefined || most === undefined) return;
    board.useRanges.setState({ [slot]: { kind, range: [least, most] } });
    return () => board.useRanges.setState({ [slot]: undefined });
  }, [board, slot, shared, kind, least, most]);
  const others = board.useRanges(
    useShallow((ranges) =>
      Object.values(ranges).flatMap((other) => (other?.kind === kind ? other.range : [])),
    ),
  );
  if (!own || !shared) return own;
  return [Math.min(...own, ...others), Math.max(...own, ...others)] satisfies ValueRange;
}
