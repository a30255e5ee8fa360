import { useEffect, useLayoutEffect, type ComponentType } from 'react';
import { createPortal } from 'react-dom';
import { MAX_LANES } from '../../shared/results/queries';
import { Findings } from './Findings';
import { Readout } from './Readout';
import type { TileProps, ViewProps } from './tile-props';
import { useQuery } from './useQuery';
import { laneGroup } from './view-state';
import { VIEWS } from './views';

/** What the owner of a board adds to it. */
export interface Additions {
  /** Drawn below the tiles, for the active one. */
  readonly Notes?: ComponentType<ViewProps>;
  /** Called when the page holds a tile's first values. */
  readonly onPainted?: () => void;
}

interface Props extends Additions {
  readonly tile: TileProps;
  /** The line below the tiles, for the active one to fill. */
  readonly footer: HTMLElement | null;
}

/** A tile's view and its findings. Its answers are of one buffer with one baseline. */
export function Viewer({ tile, footer, Notes, onPainted }: Props) {
  const { board, slot, shown, view, several } = tile;
  const found = useQuery(board, {
    kind: 'summary',
    ...shown.valuesRef,
    lanes: laneGroup(tile, MAX_LANES),
  });
  const summaries = found && {
    current: found.current,
    of: new Map(found.query.lanes.map((lane, i) => [lane, found.answer[i]!])),
  };
  const props = { ...tile, summaries };

  const ready = view === 'table' || found?.current;
  useLayoutEffect(() => void (ready && onPainted?.()), [shown, ready, onPainted]);
  useEffect(() => () => board.pointAt(slot, undefined), [board, slot, view, shown]);

  const View = VIEWS[view].component;
  return (
    <>
      <div className="results-view">
        <View key={view} {...props} />
      </div>
      {several && <Readout {...props} />}
      {footer &&
        createPortal(
          <>
            {!several && <Readout {...props} />}
            <Findings {...props} />
            {Notes && <Notes {...props} />}
          </>,
          footer,
        )}
    </>
  );
}
