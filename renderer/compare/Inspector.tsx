import { useEffect, useRef } from 'react';
import type { CompareReport } from '../../shared/compare/model';
import { ResultsToolbar } from '../results/ResultsToolbar';
import { selectedIn, useTileProps } from '../results/tile-props';
import { Tiles } from '../results/Tiles';
import { Banner } from '../ui/Banner';
import { ElementValues } from './ElementValues';
import { board, useInspection } from './inspection';

/** One buffer that differs: its values at the selected element, beside the tiles. */
export function Inspector({ report, buffer }: { report: CompareReport; buffer: string }) {
  const tile = useTileProps(board).find(({ shown }) => shown.buffer.name === buffer);
  const failure = board.useTiles((state) => state.failure);
  const index = tile && selectedIn(tile);
  const ref = useRef<HTMLDivElement>(null);
  const asked = useInspection((state) => state.asked);
  useEffect(() => void (asked && ref.current!.scrollIntoView({ block: 'nearest' })), [asked]);
  return (
    <div ref={ref} className="compare-inspector" role="group" aria-label={`Inside ${buffer}`}>
      <div className="compare-element">
        {index === undefined ? (
          <p className="muted">Select an element of {buffer}.</p>
        ) : (
          <ElementValues {...{ report, buffer, index }} />
        )}
      </div>
      <div className="compare-tiles">
        <ResultsToolbar board={board} />
        {failure && <Banner>{failure}</Banner>}
        <Tiles board={board} />
      </div>
    </div>
  );
}
