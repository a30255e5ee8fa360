import { formatDuration } from '../shared/format';
import { GapExplainer } from '../shared/trace/causes';
import {
  accountsOf,
  clockNote,
  describeAccount,
  describeShares,
  endOfGap,
  gapsPassing,
  sortGaps,
  worstClockError,
  type Account,
} from '../shared/trace/gap-list';
import { deviceOfGap, gapById } from '../shared/trace/gaps';
import type { TraceLayout } from '../shared/trace/layout';
import { finished } from '../shared/trace/slices';
import { formatTimeShare } from '../shared/trace/tallies';
import { spanOf } from '../shared/trace/viewport';
import { paint, plain, sections, table } from './terminal';

function accountText(account: Account): string {
  const rows = account.causes.map(({ label, ns }) => [
    label,
    formatDuration(ns),
    formatTimeShare(ns, account.idleNs),
  ]);
  const causes = rows.length ? `\n${table(['Idle time', 'Total', 'Share'], 'lrr', rows)}` : '';
  return paint('bold', plain(describeAccount(account))) + causes;
}

/** Each device's idle time by cause, and the `most` longest gaps. */
export function gapsReport(layout: TraceLayout, most: number) {
  const { trace, devices } = layout;
  const idle = finished(accountsOf(layout));
  const all = finished(gapsPassing(layout, { query: '' }));
  const longest = finished(sortGaps(layout, all, { key: 'length', descending: true }));
  const explainer = new GapExplainer(layout);
  const gaps = Array.from(longest.subarray(0, most), (id) => {
    const gap = gapById(devices, id);
    return { gap, device: deviceOfGap(devices, id).name, causes: explainer.explain(gap) };
  });
  const rows = gaps.map(({ gap, device, causes }) => [
    formatDuration(spanOf(gap)),
    formatDuration(gap.from),
    endOfGap(trace, gap) + (device ? ` on ${device}` : ''),
    describeShares(causes),
  ]);
  const clockErrorNs = worstClockError(trace);
  return {
    json: {
      idle,
      gaps: gaps.map(({ gap: { from, to, before }, ...rest }) => ({ from, to, before, ...rest })),
      clockErrorNs,
    },
    text:
      rows.length > 0 &&
      sections(
        ...idle.map(accountText),
        table(['Gap', 'At', 'Before', 'Spent on'], 'rrll', rows),
        paint('dim', clockNote(trace, clockErrorNs)),
      ),
  };
}
