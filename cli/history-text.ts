import { relative } from 'node:path';
import { type Comparison, deviceLabel, reservationOf } from '../shared/bench/comparison';
import { formatRatio } from '../shared/bench/text';
import { formatDuration } from '../shared/format';
import type { FileDiff } from '../shared/history/diff';
import { compareEntries, KIND_TITLES, outcomeOf, referenceOf } from '../shared/history/judge';
import type { Entry, History } from '../shared/history/model';
import { comparisonText, leadText } from './bench-text';
import { paint, plain, sections, table } from './terminal';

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
  const rows = history.entries.map((entry) => [
    String(entry.id),
    timeOf(entry),
    KIND_TITLES[entry.kind],
    outcomeOf(entry),
    verdictText(history, entry),
    entry.device?.name ?? '',
    entry.overrides.join(' '),
  ]);
  return table(['#', 'When', 'Kind', 'Time', 'Verdict', 'Device', ''], 'rllrlll', rows);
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
  return `${paint('bold', plain(relative('.', path)))}\n${body}`;
}

export function entryText(
  entry: Entry,
  reference?: Entry,
  comparison?: Comparison,
  changes: readonly FileDiff[] = [],
): string {
  const { id, kind, device, overrides, failure, sweep } = entry;
  const title = `#${id} ${KIND_TITLES[kind]} ${outcomeOf(entry)}`.trim();
  const facts = [title, timeOf(entry), device && deviceLabel(device), ...overrides];
  return sections(
    plain(facts.filter(Boolean).join(' · ')),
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
    reference && `${changes.length ? 'Changes' : 'No file differs'} from #${reference.id}.`,
    ...changes.map(diffText),
  );
}
