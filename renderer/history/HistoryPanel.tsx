import { History as HistoryIcon, Pin } from 'lucide-react';
import { useEffect } from 'react';
import { compareEntries, KIND_TITLES, outcomeOf, referenceOf } from '../../shared/history/judge';
import { changedParams } from '../../shared/history/log';
import type { Entry, History } from '../../shared/history/model';
import { Banner } from '../ui/Banner';
import { EmptyState } from '../ui/EmptyState';
import { ListBox } from '../ui/ListBox';
import { EntryDetails } from './EntryDetails';
import { followHistory, selectedEntry, useHistory } from './store';
import { VerdictLabel } from './VerdictLabel';
import './history.css';

function EntryRow({ history, entry }: { history: History; entry: Entry }) {
  const reference = referenceOf(history, entry);
  // A single run is always unclear, which is not worth a word in every row.
  const comparison =
    entry.measurement &&
    reference &&
    (reference.measurement || entry.against) &&
    compareEntries(reference, entry);
  const said = [entry.name, ...changedParams(history, entry)].filter(Boolean).join(' · ');
  return (
    <>
      <div className="history-row">
        <span className="muted">#{entry.id}</span>
        <span className="spacer ellipsis">
          {KIND_TITLES[entry.kind]}{' '}
          <span className={entry.failure && 'failed'}>{outcomeOf(entry)}</span>
        </span>
        {comparison?.total && <VerdictLabel change={comparison.total} of={comparison} brief />}
        {entry.id === history.pinned && <Pin size={12} role="img" aria-label="baseline" />}
      </div>
      {said && (
        <div className="history-said ellipsis" title={[said, entry.note].join('\n').trim()}>
          {said}
        </div>
      )}
    </>
  );
}

export function HistoryPanel() {
  useEffect(() => followHistory(), []);
  const { history, jobPath } = useHistory();
  const { entries = [], problems = [] } = history ?? {};
  const entry = useHistory(selectedEntry);
  return (
    <>
      {problems[0] && (
        <Banner>
          {problems[0].message}{' '}
          {problems.length > 1 && `Another ${problems.length - 1} can't be read.`}
        </Banner>
      )}
      {history && entry ? (
        <div className="history">
          <ListBox
            label="Runs of this job"
            items={entries.map((entry) => ({
              id: String(entry.id),
              content: <EntryRow {...{ history, entry }} />,
            }))}
            selected={String(entry.id)}
            onSelect={(id) => useHistory.setState({ selected: Number(id) })}
          />
          <EntryDetails key={jobPath} {...{ history, entry }} />
        </div>
      ) : (
        <EmptyState icon={HistoryIcon} title="No runs of this job yet">
          Each Run and Bench is kept here with its source, to compare and to restore.
        </EmptyState>
      )}
    </>
  );
}
