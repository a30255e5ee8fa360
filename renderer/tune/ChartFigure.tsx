import type { ReactNode } from 'react';
import { formatDuration } from '../../shared/format';
import { COLOUR_MAPS, colourAt } from '../../shared/results/colours';
import { formatConfiguration, OUTCOMES } from '../../shared/tune/model';
import type { Row } from '../../shared/tune/rows';
import { useTune } from './store';

const STOPS = COLOUR_MAPS.viridis;

/** For a speed from 0 to 1. */
export const colourOf = (speed: number): string => `rgb(${colourAt(STOPS, speed).join(' ')})`;

export function ColourKey({ range: [least, most] }: { range: readonly [number, number] }) {
  return (
    <span className="tuning-key">
      {formatDuration(most)}
      <i style={{ background: `linear-gradient(to right, ${STOPS.join(', ')})` }} />
      {formatDuration(least)}
    </span>
  );
}

interface Props {
  readonly rows: readonly Row[];
  /** Gives way to the trial under the pointer. */
  readonly caption: ReactNode;
  readonly children: ReactNode;
}

export function ChartFigure({ rows, caption, children }: Props) {
  const row = rows[useTune((tune) => tune.hovered) ?? -1];
  return (
    <figure className="tuning-chart">
      <figcaption>
        {row ? (
          <span className="ellipsis">
            <strong>
              {row.medianNs === undefined ? OUTCOMES[row.outcome] : formatDuration(row.medianNs)}
            </strong>{' '}
            {formatConfiguration(row.params)}
          </span>
        ) : (
          caption
        )}
      </figcaption>
      {children}
    </figure>
  );
}
