import { COLOUR_MAPS } from '../../../shared/results/colours';
import type { ColourMapName, ValueRange } from '../../../shared/results/queries';
import { CommitInput } from '../../ui/Field';
import { choose } from '../store';
import { formatFigure } from '../text';

interface Props {
  readonly colours: ColourMapName;
  readonly range: ValueRange;
  /** What an end that is cleared goes back to. */
  readonly automatic: ValueRange;
}

/** The colour scale. Its ends can be typed over. */
export function Legend({ colours, range, automatic }: Props) {
  function commit(end: 0 | 1, text: string) {
    const next: ValueRange = [...range];
    next[end] = text.trim() ? Number(text) : automatic[end];
    if (!Number.isFinite(next[end])) return;
    choose({ colourRange: next.every((value, i) => value === automatic[i]) ? undefined : next });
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
      <div style={{ backgroundImage: `linear-gradient(to top, ${COLOUR_MAPS[colours].join()})` }} />
      {input(0, 'Bottom of the scale')}
    </div>
  );
}
