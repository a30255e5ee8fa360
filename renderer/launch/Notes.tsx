import type { JobPath, Problem } from '../../shared/problem';
import { useProblemsAt } from './context';
import { editJob } from './document';

export type Note = Pick<Problem, 'message' | 'severity' | 'fixes'>;

/** Problems under the control that they concern, each with its fixes. */
export function Notes({ notes, id }: { notes: readonly Note[]; id?: string }) {
  if (!notes.length) return null;
  return (
    <div className="launch-notes" id={id} role="status">
      {notes.map(({ message, severity, fixes = [] }) => (
        <p key={message} className={severity}>
          {message}
          {fixes.map(
            ({ title, job }) =>
              job && (
                <button key={title} type="button" onClick={() => editJob(...job)}>
                  {title}
                </button>
              ),
          )}
        </p>
      ))}
    </div>
  );
}

export function NotesAt({ path, deep }: { path: JobPath; deep?: boolean }) {
  return <Notes notes={useProblemsAt(path, deep)} />;
}
