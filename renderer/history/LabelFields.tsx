import type { Entry } from '../../shared/history/model';
import { LIMITS } from '../../shared/limits';
import { CommitInput } from '../ui/Field';
import { attempt } from '../workbench/notices';
import { labelEntry } from './actions';

export function LabelFields({ entry: { id, name = '', note = '' } }: { entry: Entry }) {
  return (
    <div className="history-label">
      <CommitInput
        aria-label="Name"
        placeholder={`Name #${id}`}
        maxLength={LIMITS.historyNameLength}
        value={name}
        onCommit={(name) => attempt(() => labelEntry(id, { name }))}
      />
      <CommitInput
        aria-label="Note"
        placeholder="Note"
        title={note}
        maxLength={LIMITS.historyNoteLength}
        value={note}
        onCommit={(note) => attempt(() => labelEntry(id, { note }))}
      />
    </div>
  );
}
