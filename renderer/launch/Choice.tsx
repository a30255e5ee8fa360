import { valueAt } from '../../shared/job/json';
import type { JobPath } from '../../shared/problem';
import { NAMES } from '../job-names/names';
import { Select } from '../ui/Field';
import { attempt } from '../workbench/notices';
import { useJobView, useProblemsAt } from './context';
import { editJob } from './document';
import { textOf } from './edits/fields';
import { marked } from './focus';
import { Notes } from './Notes';

type Option = string | { readonly title: string; readonly value: unknown };

interface ChoiceProps {
  readonly path: JobPath;
  readonly label: string;
  readonly options: readonly Option[];
  readonly className?: string;
  readonly title?: string;
  /** Takes the new value in place of the usual edit at `path`. */
  readonly onValue?: (value: unknown) => void;
}

/** One value of the job, from a list. A value that the list lacks is shown all the same. */
export function Choice({ path, label, options, onValue, ...rest }: ChoiceProps) {
  const value = valueAt(useJobView().job, path);
  const notes = useProblemsAt(path, true);
  const listed = options.map((o) => (typeof o === 'string' ? { title: o, value: o } : o));
  if (!listed.some((o) => o.value === value))
    listed.unshift({ title: textOf(value) || 'Not set', value });
  const choose = (key: string) => {
    const next = listed.find((o) => textOf(o.value) === key)!.value;
    return onValue ? onValue(next) : editJob({ path, value: next });
  };
  return (
    <>
      <Select
        {...rest}
        {...marked(path)}
        aria-label={label}
        aria-invalid={notes.some(({ severity }) => severity === 'error')}
        value={textOf(value)}
        options={listed.map(({ value, title }) => [textOf(value), title])}
        onChoose={(key) => void attempt(() => choose(key))}
      />
      <Notes notes={notes} />
    </>
  );
}

interface NameChoiceProps extends Omit<ChoiceProps, 'options'> {
  readonly of: keyof typeof NAMES;
  /** Comes before the names. */
  readonly first?: Option;
}

export function NameChoice({ of, first, ...rest }: NameChoiceProps) {
  const names = NAMES[of](useJobView());
  return <Choice className="mono" options={first ? [first, ...names] : names} {...rest} />;
}
