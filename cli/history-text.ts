import { isAbsolute, relative } from 'node:path';
import { type Comparison, deviceLabel, reservationOf } from '../shared/bench/comparison';
import { formatRatio } from '../shared/bench/text';
import { formatDuration } from '../shared/format';
import type { FileDiff } from '../shared/history/diff';
import { compareEntries, KIND_TITLES, outcomeOf, referenceOf } from '../shared/history/judge';
import { changedParams, titleOf, trendOf } from '../shared/history/log';
import type { Entry, History } from '../shared/history/model';
import type { VersionsReport } from '../shared/history/versions';
import { comparisonText, leadText } from './bench-text';
import { paint, plain, sections, table } from './terminal';

const TREND_COLUMNS = 10;
const COLOURS = { '+': 'green', '-': 'red', ' ': 'dim' } as const;

/** Sweden writes local time as ISO does. */
const timeOf = ({ time }: Entry) => new Date(time).toLocaleString('sv-SE');

function verdictText(history: History, entry: Entry): string {
  if (entry.id === history.pinned) return 'baseline';
  const reference = referenceOf(history, entry);
  const comparison = reference && compareEntries(reference, entry);
  if (!comparison?.total) return '';
  const { verdict, ratio } = comparison.total;
  const change = `${formatRatio(ratio)} against #${reference!.id}`;
  return [verdict, reservationOf(comparison), change].filter(Boolean).join(', ');
}

export function historyText(history: History): string {
  if (!history.entries.length)
    return 'No runs yet. "clwb run" and "clwb bench" add to the history.';
  const trend = trendOf(history, history.entries[0]!).filter((p) => p.standing === 'alike');
  const times = new Map(trend.map(({ entry }) => [entry.id, entry.measurement.total.medianNs]));
  const slowest = Math.max(1, ...times.values());
  const rows = history.entries.map((entry) => [
    String(entry.id),
    timeOf(entry),
    KIND_TITLES[entry.kind],
    outcomeOf(entry),
    '█'.repeat(Math.ceil(((times.get(entry.id) ?? 0) / slowest) * TREND_COLUMNS)),
    verdictText(history, entry),
    entry.device?.name ?? '',
    [entry.name, ...changedParams(history, entry), ...entry.overrides].filter(Boolean).join(' · '),
  ]);
  return table(['#', 'When', 'Kind', 'Time', 'Trend', 'Verdict', 'Device', ''], 'rllrllll', rows);
}

function diffText({ path, hunks }: FileDiff): string {
  const stretches = hunks?.map((lines) =>
    lines
      .map(({ sign, number, text }) =>
        paint(COLOURS[sign], `${String(number).padStart(5)} ${sign} ${plain(text)}`),
      )
      .join('\n'),
  );
  const body = stretches?.join('\n  ...\n') ?? 'Too many lines differ to show.';
  return `${paint('bold', plain(isAbsolute(path) ? relative('.', path) : path))}\n${body}`;
}

export function entryText(
  entry: Entry,
  changed: readonly string[],
  reference?: Entry,
  comparison?: Comparison,
): string {
  const { kind, note, device, overrides, failure, sweep } = entry;
  const title = `${titleOf(entry)} ${KIND_TITLES[kind]} ${outcomeOf(entry)}`.trim();
  const facts = [title, timeOf(entry), device && deviceLabel(device), ...changed, ...overrides];
  return sections(
    plain(facts.filter(Boolean).join(' · ')),
    note && plain(note),
    failure && plain(failure),
    sweep &&
      table(
        [sweep.param, 'Median'],
        'rr',
        sweep.points.map(({ value, medianNs }) => [
          String(value),
          medianNs === undefined ? 'failed' : formatDuration(medianNs),
        ]),
      ),
    reference && comparison && leadText(comparison, `#${reference.id}`),
    reference && comparison && comparisonText(comparison, `#${reference.id}`),
  );
}

export const sourceChangesText = (reference: Entry, changes: readonly FileDiff[]): string =>
  sections(
    `${changes.length ? 'Changes' : 'No file differs'} from #${reference.id}.`,
    ...changes.map(diffText),
  );

export function builtChangesText(before: Entry, after: Entry, report: VersionsReport): string {
  const { device, figures, changes, notes } = report;
  const rows = figures.map(({ group, label, before, after }, i) => [
    group === figures[i - 1]?.group ? '' : group,
    label,
    before || '–',
    after || '–',
  ]);
  return sections(
    notes.length > 0 && plain(`On ${device!.name}. ${notes.join(' ')}`),
    rows.length > 0 && table(['', '', `#${before.id}`, `#${after.id}`], 'llrr', rows),
    ...changes.map(diffText),
  );
}
