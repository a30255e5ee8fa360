import { ArchiveRestore, Ellipsis, Gauge, Timer, Trash2 } from 'lucide-react';
import { createElement, useState } from 'react';
import { describeTurns } from '../../shared/bench/against';
import { deviceLabel, noticesOf, rowsOf } from '../../shared/bench/comparison';
import { formatChange } from '../../shared/bench/text';
import { formatDuration } from '../../shared/format';
import { compareEntries, KIND_TITLES, referenceOf } from '../../shared/history/judge';
import { changedParams, titleOf } from '../../shared/history/log';
import type { Entry, History } from '../../shared/history/model';
import { IconButton } from '../ui/Button';
import { Select } from '../ui/Field';
import { MenuButton } from '../ui/Menu';
import { Toolbar } from '../ui/Toolbar';
import { runCommand } from '../workbench/commands';
import { attempt } from '../workbench/notices';
import { deleteEntries, restoreEntry } from './actions';
import { AssemblyChanges, ProfileChanges } from './BuiltChanges';
import { Changes } from './Changes';
import { LabelField } from './LabelField';
import { PinButton } from './PinButton';
import { useHistory } from './store';
import { Trend } from './Trend';
import { VerdictLabel } from './VerdictLabel';

const VIEWS = [
  ['source', 'Source'],
  ['assembly', 'Assembly'],
  ['profile', 'Profile'],
  ['trend', 'Trend'],
] as const;

const CHANGES = { source: Changes, assembly: AssemblyChanges, profile: ProfileChanges };

const WHEN = { dateStyle: 'medium', timeStyle: 'medium' } as const;

function Verdicts({ before, after }: { before: Entry; after: Entry }) {
  const comparison = compareEntries(before, after);
  if (!comparison) return null;
  const notices = noticesOf(comparison);
  const once = !comparison.turns && (!before.measurement || !after.measurement);
  return (
    <section aria-label="Verdict">
      {notices.length > 0 && <p>{notices.join(' ')}</p>}
      {rowsOf(comparison).map((row) => (
        <p key={row.name}>
          <VerdictLabel change={row} of={comparison} brief /> {row.name}:{' '}
          {formatDuration(row.beforeNs)} → {formatDuration(row.afterNs)},{' '}
          <span className="history-change">{formatChange(row)}</span>
        </p>
      ))}
      {once && <p className="muted">A run is one sample. For a verdict, Bench both versions.</p>}
      {!once && comparison.total?.verdict === 'unclear' && (
        <p className="muted">
          Noise or other work on the machine could explain this. Try a larger size.
        </p>
      )}
      {!once && <p className="muted">{describeTurns(comparison)}</p>}
    </section>
  );
}

function menuOf({ entries, pinned }: History, entry: Entry) {
  const others = entries.filter(({ id, name, note }) => id !== pinned && !name && !note);
  const deletion = (title: string, ids: number[]) => ({
    title,
    icon: Trash2,
    disabled: !ids.length,
    run: () => deleteEntries(ids),
  });
  return [
    [
      {
        title: `Bench the Present Text against #${entry.id}`,
        icon: Timer,
        run: () => runCommand('bench.againstEntry'),
      },
      {
        title: 'Show the Versions on the Roofline',
        icon: Gauge,
        run: () => runCommand('peaks.show'),
      },
    ],
    [
      deletion(`Delete #${entry.id}`, [entry.id]),
      deletion(
        'Delete All but the Baseline and Labelled Entries',
        others.map(({ id }) => id),
      ),
    ],
  ];
}

export function EntryDetails({ history, entry }: { history: History; entry: Entry }) {
  const [against, setAgainst] = useState('');
  const view = useHistory((state) => state.view);
  const { id, time, device, overrides, failure, sweep } = entry;
  const others = history.entries.filter((other) => other !== entry);
  const usual = referenceOf(history, entry);
  const chosen = others.find((other) => String(other.id) === against);
  const reference = against === 'present' ? undefined : (chosen ?? usual);
  const facts = [
    new Date(time).toLocaleString(undefined, WHEN),
    device && deviceLabel(device),
    device?.host,
    ...changedParams(history, entry),
    ...overrides,
  ];

  return (
    <div className="history-details">
      <Toolbar label={`Entry ${id}`}>
        <LabelField entry={entry} part="name" />
        <PinButton id={id} />
        <IconButton
          icon={ArchiveRestore}
          label="Restore this version"
          onClick={() => attempt(() => restoreEntry(id))}
        />
        <MenuButton icon={Ellipsis} label="More" groups={() => menuOf(history, entry)} />
      </Toolbar>
      <Toolbar label="View">
        <Select
          className="history-view"
          aria-label="Show"
          value={view}
          options={VIEWS}
          onChoose={(view) => useHistory.setState({ view })}
        />
        <Select
          aria-label="Compare with"
          hidden={view === 'trend'}
          value={chosen ? against : reference ? '' : 'present'}
          onChoose={setAgainst}
        >
          {usual && (
            <option value="">
              Against {usual.id === history.pinned ? 'the baseline' : 'the last'}, #{usual.id}
            </option>
          )}
          <option value="present">Against the present text</option>
          {others.map((other) => (
            <option key={other.id} value={other.id}>
              Against {titleOf(other)}, {KIND_TITLES[other.kind]}
            </option>
          ))}
        </Select>
      </Toolbar>
      {view === 'trend' ? (
        <Trend {...{ history, entry }} />
      ) : (
        <div className="history-text" role="region" aria-label="What changed" tabIndex={0}>
          {view === 'source' && <LabelField entry={entry} part="note" />}
          {failure && <p className="failed">{failure}</p>}
          {reference && view === 'source' && <Verdicts before={reference} after={entry} />}
          {sweep?.points.map(({ value, medianNs }) => (
            <p key={value}>
              {sweep.param} = {value}:{' '}
              {medianNs === undefined ? 'failed' : formatDuration(medianNs)}
            </p>
          ))}
          {createElement(CHANGES[view], { before: reference, after: entry })}
          <p className="muted">{facts.filter(Boolean).join(' · ')}</p>
        </div>
      )}
    </div>
  );
}
