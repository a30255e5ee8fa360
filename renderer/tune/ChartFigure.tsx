import type { ReactNode } from 'react';
import { formatDuration } from '../../shared/format';
import { COLOUR_MAPS } from '../../shared/results/colours';
import { formatConfiguration, OUTCOMES } from '../../shared/tune/model';
import type { Row } from './rows';
import { useTune } from './store';

const STOPS = COLOUR_MAPS.viridis;

/** For a speed from 0 to 1. */
export function colourOf(speed: number): string {
  const place = speed * (STOPS.length - 1);
  const channel = (stop: number, at: number) => parseInt(STOPS[stop]!.slice(at, at + 2), 16);
  const mixed = [1, 3, 5].map(
    (at) =>
      channel(Math.floor(place), at) * (1 - (place % 1)) +
      channel(Math.ceil(place), at) * (place % 1),
  );
  return `rgb(${mixed.join(' ')})`;
}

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
