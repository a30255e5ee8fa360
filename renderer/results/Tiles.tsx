import { useEffect, useRef, useState } from 'react';
import { useSize } from '../ui/useSize';
import { columnsFor } from './arrange';
import type { Board } from './board';
import { signatureOf } from './shown';
import { useTileProps } from './tile-props';
import { linkSentence, TileHeading } from './TileHeading';
import { titleOf } from './view-state';
import { Viewer, type Additions } from './Viewer';
import './results.css';
import './tiles.css';

function Progress({ board }: { board: Board }) {
  const share = board.useProgress((shares) => Math.min(...shares.values()));
  return (
    share <= 1 && (
      <progress className="results-progress" aria-label="Reading the buffer" value={share} />
    )
  );
}

/** A board's tiles, in as many columns as suit the room, over a line of findings. */
export function Tiles({ board, ...additions }: Additions & { board: Board }) {
  const tiles = useTileProps(board);
  const active = board.useTiles((state) => state.active);
  const room = useRef<HTMLDivElement>(null);
  const columns = columnsFor(tiles, useSize(room));
  const [footer, setFooter] = useState<HTMLElement | null>(null);
  const shown = tiles.map((tile) => tile.shown);
  const several = tiles.length > 1;
  // Views that start together scroll to the same place.
  const signature = signatureOf(shown);
  const links = several && linkSentence(shown);

  // The button that removed a tile may have gone with it, and taken the focus along.
  const count = useRef(tiles.length);
  useEffect(() => {
    if (tiles.length < count.current && document.activeElement === document.body)
      room.current!.querySelector<HTMLElement>('.active [tabindex="0"], .active button')?.focus();
    count.current = tiles.length;
  }, [tiles.length]);

  return (
    <>
      <div ref={room} className="results-room">
        <Progress board={board} />
        <div
          className={`results-tiles ${several ? 'several' : ''}`}
          style={{ gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))` }}
        >
          {tiles.map((tile, slot) => {
            const activate = () => board.useTiles.setState({ active: slot });
            return (
              <div
                key={slot}
                className={`results-tile ${slot === active ? 'active' : ''}`}
                role={several ? 'group' : undefined}
                aria-label={several ? titleOf(tile) : undefined}
                aria-current={several && slot === active}
                onFocus={activate}
                onPointerDown={activate}
              >
                {several && <TileHeading {...tile} />}
                <Viewer
                  key={signature}
                  tile={tile}
                  footer={slot === active ? footer : null}
                  {...additions}
                />
              </div>
            );
          })}
        </div>
      </div>
      <div className="results-footer">
        {links && (
          <span className="results-links" role="status" aria-label="Links">
            {links}
          </span>
        )}
        <div ref={setFooter} />
      </div>
    </>
  );
}
