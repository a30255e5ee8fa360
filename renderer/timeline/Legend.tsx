import { memo } from 'react';
import { plural } from '../../shared/format';
import { KINDS, kindsIn, WAIT_OPACITY } from './kinds';
import { secondOf, useTimeline } from './store';
import { TokenSwatch } from './Swatch';

const PHASES = [
  ['Queued', WAIT_OPACITY.queued, 'Enqueued, and not yet sent to the device'],
  ['Submitted', WAIT_OPACITY.submitted, 'Sent, and not yet running. Some drivers compile here.'],
] as const;
const MOST_KERNELS = 24;

export const Legend = memo(function Legend() {
  const shown = useTimeline((state) => state.shown);
  const other = useTimeline((state) => secondOf(state)?.shown);
  const colours = useTimeline((state) => state.colours);
  const kinds = kindsIn([shown, other].flatMap((one) => one?.trace ?? []))
    .filter((kind) => kind !== 'kernel')
    .map((kind) => [KINDS[kind].title, KINDS[kind].token] as const);
  const entry = ([title, token]: readonly [string, string]) => (
    <span key={`${token} ${title}`}>
      <TokenSwatch token={token} />
      {title}
    </span>
  );
  return (
    <div className="timeline-legend" role="group" aria-label="Legend">
      {[...colours].slice(0, MOST_KERNELS).map(entry)}
      {colours.size > MOST_KERNELS && (
        <span>and {plural(colours.size - MOST_KERNELS, 'more kernel')}</span>
      )}
      {kinds.map(entry)}
      {!!shown?.layout.devices.length && entry(['Idle', '--idle'])}
      {PHASES.map(([title, opacity, meaning]) => (
        <span key={title} title={meaning}>
          <span className="swatch wait" style={{ opacity: opacity * 1.5 }} />
          {title}
        </span>
      ))}
    </div>
  );
});
