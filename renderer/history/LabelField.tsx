import type { Entry, Label } from '../../shared/history/model';
import { LIMITS } from '../../shared/limits';
import { CommitInput } from '../ui/Field';
import { attempt } from '../workbench/notices';
import { labelEntry } from './actions';

const PARTS = {
  name: { title: 'Name', limit: LIMITS.historyNameLength },
  note: { title: 'Note', limit: LIMITS.historyNoteLength },
};

export function LabelField({ entry, part }: { entry: Entry; part: keyof Label }) {
  const { title, limit } = PARTS[part];
  return (
    <CommitInput
      // What was typed for one entry must not stay in the field for the next.
      key={entry.id}
      className={`history-${part}`}
      aria-label={title}
      placeholder={title}
      title={entry[part]}
      maxLength={limit}
      value={entry[part] ?? ''}
      onCommit={(text) => attempt(() => labelEntry(entry.id, { [part]: text }))}
    />
  );
}
