import { useId, useState } from 'react';
import { evaluate, type Scope } from '../../shared/expression/compile';
import { valueAt } from '../../shared/job/json';
import { wholeSize } from '../../shared/job/params';
import type { Numeric } from '../../shared/job/schema';
import type { JobPath } from '../../shared/problem';
import { preview } from '../job-names/preview';
import { CommitInput } from '../ui/Field';
import { useGuessAt, useJobView, useProblemsAt } from './context';
import { editJob } from './document';
import { hintOf, numericOf, textOf } from './edits/fields';
import { marked } from './focus';
import { Notes, type Note } from './Notes';

export interface JobFieldProps {
  readonly path: JobPath;
  /** The accessible name. */
  readonly label: string;
  /** A word shown inside the field, before the text. */
  readonly prefix?: string;
  readonly placeholder?: string;
  /** Shows the placeholder in place of the value. */
  readonly blank?: boolean;
  /** The tooltip. */
  readonly title?: string;
  /** The id of a list of suggestions. */
  readonly list?: string;
  /** Emptying the field removes the value. A field that is not optional goes back to its text. */
  readonly optional?: boolean;
  /** Turns what was typed into the job's value. `undefined` leaves the job as it is. */
  readonly parse?: (text: string) => unknown;
  /** Says what the value comes to, and throws a problem if it is wrong. */
  readonly describe?: (value: unknown, scope: Scope) => string | undefined;
  /** Takes the new value in place of the usual edit at `path`. It and `parse` may throw a problem. */
  readonly onValue?: (value: unknown) => void;
}

/** The props of a field whose value is plain text. */
export const AS_TEXT = { parse: (text: string) => text.trim(), describe: () => undefined };

/** A `describe` for a size. */
export const describeSize =
  (what: string, min?: number) =>
  (value: unknown, scope: Scope): string | undefined => {
    wholeSize(evaluate(value as Numeric, scope), what, min);
    return hintOf(value, scope);
  };

/** One value of the job: its text, what it comes to, and what is wrong with it. */
export function JobField(props: JobFieldProps) {
  const { path, label, prefix, placeholder, optional, parse = numericOf } = props;
  const { describe = hintOf, onValue = (value) => editJob({ path, value }) } = props;
  const { job, scope } = useJobView();
  const reported = useProblemsAt(path, true);
  const guess = useGuessAt(path);
  const id = useId();
  const [refusal, setRefusal] = useState<string>();

  const value = valueAt(job, path);
  const text = props.blank ? '' : textOf(value);
  const { hint, error } = preview(() => (value === undefined ? undefined : describe(value, scope)));
  const message = refusal ?? (reported.length ? undefined : error);
  const notes: Note[] = message ? [{ severity: 'error', message }] : reported;
  const commit = (typed: string) => {
    const next = typed.trim() ? parse(typed) : undefined;
    if (next !== undefined || (optional && !typed.trim())) onValue(next);
    return undefined;
  };
  return (
    <>
      <label
        className={guess ? 'launch-field guess' : 'launch-field'}
        style={{ flexGrow: 1 + (prefix?.length ?? 0) / 5 }}
      >
        <span className="launch-text">
          {prefix && <span className="launch-prefix">{prefix}</span>}
          <CommitInput
            className="mono"
            aria-label={label}
            aria-invalid={notes.some((note) => note.severity === 'error')}
            aria-describedby={`${id}-hint ${id}-notes`}
            placeholder={placeholder}
            style={{ width: `${Math.max(1, text.length)}ch` }}
            value={text}
            list={props.list}
            title={guess ? `A guess. ${guess}` : props.title}
            {...marked(path)}
            onInput={() => setRefusal(undefined)}
            onCommit={(typed) => setRefusal(preview(() => commit(typed)).error)}
          />
        </span>
        {hint && (
          <span className="launch-hint" id={`${id}-hint`}>
            {hint}
          </span>
        )}
      </label>
      <Notes notes={notes} id={`${id}-notes`} />
    </>
  );
}
