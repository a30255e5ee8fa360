import { COLOUR_MAPS } from '../../../shared/results/colours';
import type { ColourMapName, ValueRange } from '../../../shared/results/queries';
import { CommitInput } from '../../ui/Field';
import { formatFigure } from '../text';

interface Props {
  readonly colours: ColourMapName;
  readonly range: ValueRange;
  /** What an end that is cleared goes back to. */
  readonly automatic: ValueRange;
  readonly onRange: (range: ValueRange | undefined) => void;
}

/** The colour scale. Its ends can be typed over. */
export function Legend({ colours, range, automatic, onRange }: Props) {
  function commit(end: 0 | 1, text: string) {
    const next: ValueRange = [...range];
    next[end] = text.trim() ? Number(text) : automatic[end];
    if (!Number.isFinite(next[end])) return;
    onRange(next.every((value, i) => value === automatic[i]) ? undefined : next);
  }
  const input = (end: 0 | 1, label: string) => (
    <CommitInput
      className={range[end] === automatic[end] ? '' : 'pinned'}
      aria-label={label}
      title={`${label}. Type a number, or clear it to follow the values.`}
      value={formatFigure(range[end], 4)}
      onCommit={(text) => commit(end, text)}
    />
  );
  return (
    <div className="results-legend" role="group" aria-label="Colour scale">
      {input(1, 'Top of the scale')}
      <div style={{ '--stops': COLOUR_MAPS[colours].join() } as object} />
      {input(0, 'Bottom of the scale')}
    </div>
  );
}
