import { Fragment } from 'react';
import { formatDuration } from '../../shared/format';
import { clockErrorAt, type Share } from '../../shared/trace/causes';
import { clockNote, describeAccount, endOfGap, worstClockError } from '../../shared/trace/gap-list';
import { deviceOfGap, type Gap } from '../../shared/trace/gaps';
import type { TraceLayout } from '../../shared/trace/layout';
import { formatTimeShare } from '../../shared/trace/tallies';
import { spanOf } from '../../shared/trace/viewport';
import { useBackground } from './background';
import { accounts, causesOf } from './listing';
import { TokenSwatch } from './Swatch';

function Shares({ shares, total }: { shares: readonly Share[]; total: number }) {
  return (
    <dl className="timeline-shares">
      {shares.map(({ label, ns }) => (
        <Fragment key={label}>
          <dt>{label}</dt>
          <dd>{formatDuration(ns)}</dd>
          <dd className="muted">{formatTimeShare(ns, total)}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

export function GapFacts({ layout, gap }: { layout: TraceLayout; gap: Gap }) {
  const { trace, devices } = layout;
  const shares = causesOf(layout, gap);
  const { name } = deviceOfGap(devices, gap.id);
  const ofHost = shares.some(({ kind }) => ['host', 'application', 'imprecise'].includes(kind));
  return (
    <>
      <div>
        <TokenSwatch token="--idle" />
        <strong>Idle for {formatDuration(spanOf(gap))}</strong>{' '}
        <span className="muted">
          before {endOfGap(trace, gap)}
          {name && ` on ${name}`}
        </span>
      </div>
      <Shares shares={shares} total={spanOf(gap)} />
      {ofHost && (
        <div className="muted">
          {clockNote(trace, clockErrorAt(trace, Math.min(gap.to, trace.queued[gap.before!]!)))}
        </div>
      )}
    </>
  );
}

/** All the idle time of each device, by cause. */
export function IdleTotals({ layout }: { layout: TraceLayout }) {
  useBackground();
  const all = accounts(layout);
  if (!all) return <p className="muted">Adding up the gaps…</p>;
  return (
    <>
      {all.map((account, i) => (
        <Fragment key={i}>
          <p>{describeAccount(account)}</p>
          <Shares shares={account.causes} total={account.idleNs} />
        </Fragment>
      ))}
      <p className="muted">{clockNote(layout.trace, worstClockError(layout.trace))}</p>
    </>
  );
}
