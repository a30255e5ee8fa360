import { X } from 'lucide-react';
import { useState } from 'react';
import { MACRO_HEAD } from '../../shared/job/format/values';
import { valueAt } from '../../shared/job/json';
import type { JobPath } from '../../shared/problem';
import { IconButton } from '../ui/Button';
import { CommitInput } from '../ui/Field';
import { useJobView } from './context';
import { editJob } from './document';
import { numericOf } from './edits/fields';
import { JobField, type JobFieldProps } from './JobField';
import { NameField } from './NameField';
import { Notes } from './Notes';
import { Row } from './Section';

interface Props {
  readonly table: 'params' | 'defines';
  /** Of the object that has the table, if that is not the job. */
  readonly base?: JobPath;
  /** Ends each accessible name. */
  readonly of?: string;
  readonly noun: string;
  readonly describe: (name: string) => JobFieldProps['describe'];
}

const assignment = (name: string) =>
  new RegExp(String.raw`^\s*(?:-D\s*)?(?!__proto__)(${name})(?:[\s=]+(.*))?$`);
const ASSIGNMENTS = {
  params: assignment(String.raw`[A-Za-z_]\w*`),
  defines: assignment(MACRO_HEAD),
};

/** The job's params or its defines: a row each, and a field that adds one. */
export function NamedValues({ table, base = [], of, noun, describe }: Props) {
  const path = [...base, table];
  const names = Object.keys(valueAt(useJobView().job, path) ?? {});
  const owner = of ? ` of ${of}` : '';
  const [refused, setRefused] = useState('');
  const add = (text: string) => {
    const [, name, value] = ASSIGNMENTS[table].exec(text) ?? [];
    setRefused(name ? '' : text.trim());
    if (name) editJob({ path: [...path, name], value: numericOf(value?.trim() || '1') });
  };
  const message = 'Write NAME = value. A name takes letters, digits and _, and no digit first.';
  return (
    <>
      {names.map((name) => (
        <Row
          key={name}
          label={
            table === 'defines' && (
              <span className="mono" title={name}>
                {name}
              </span>
            )
          }
        >
          {table === 'params' && <NameField kind="param" name={name} />}
          <JobField
            path={[...path, name]}
            label={`${noun} ${name}${owner}`}
            describe={describe(name)}
          />
          <IconButton
            icon={X}
            label={`Remove ${noun.toLowerCase()} ${name}${owner}`}
            onClick={() => editJob({ path: names.length > 1 ? [...path, name] : path })}
          />
        </Row>
      ))}
      <Row>
        <CommitInput
          className="launch-add"
          aria-label={`Add a ${noun.toLowerCase()}${owner}`}
          aria-invalid={!!refused}
          placeholder={`Add a ${noun.toLowerCase()}: NAME = value`}
          value={refused}
          onCommit={add}
        />
        {refused && <Notes notes={[{ severity: 'error', message }]} />}
      </Row>
    </>
  );
}
