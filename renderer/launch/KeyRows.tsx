import { Plus, X } from 'lucide-react';
import { useState, type ComponentType } from 'react';
import * as z from 'zod';
import { valueAt } from '../../shared/job/json';
import type { JobPath } from '../../shared/problem';
import { meaningAt } from '../job-names/meanings';
import { isName } from '../job-names/names';
import { IconButton } from '../ui/Button';
import { MenuButton } from '../ui/Menu';
import { Choice, NameChoice } from './Choice';
import { useJobView } from './context';
import { editJob } from './document';
import { listFrom, valueFrom } from './edits/fields';
import { focusAt, marked } from './focus';
import { AS_TEXT, JobField } from './JobField';
import { NameList } from './NameList';
import { NotesAt } from './Notes';
import { Row } from './Section';

export interface ControlProps {
  readonly path: JobPath;
  readonly label: string;
  readonly title?: string;
}

export type Controls = Readonly<Record<string, ComponentType<ControlProps>>>;

/** `toOffset` is "To offset". */
const titleOf = (key: string) =>
  key.replace(/[A-Z]/g, (c) => ` ${c.toLowerCase()}`).replace(/^./, (c) => c.toUpperCase());

function Tick({ path, label, title, onByDefault }: ControlProps & { onByDefault: boolean }) {
  const checked = (valueAt(useJobView().job, path) as boolean | undefined) ?? onByDefault;
  const toggle = () => editJob({ path, value: checked === onByDefault ? !checked : undefined });
  return (
    <span className="launch-tick">
      <input
        type="checkbox"
        aria-label={label}
        {...{ title, checked, ...marked(path) }}
        onChange={toggle}
      />
      <NotesAt path={path} />
    </span>
  );
}

const someFrom = (text: string) => (listFrom(text).length ? listFrom(text) : undefined);

/** The control that suits a value, by its schema and by what its text means. */
function Control({ schema, ...props }: ControlProps & { schema: z.ZodType }) {
  const { job } = useJobView();
  const { path } = props;
  const optional = schema instanceof z.ZodOptional;
  const type = optional ? schema.unwrap() : schema;
  const [meaning, itemMeaning] = [meaningAt(job, path), meaningAt(job, [...path, 0])];
  const first = optional ? [{ title: 'Default', value: undefined }] : [];

  if (type instanceof z.ZodEnum) {
    return <Choice {...props} options={[...first, ...(type.options as string[])]} />;
  }
  if (type instanceof z.ZodBoolean)
    return <Tick {...props} onByDefault={path.at(-1) === 'normalize'} />;
  if (isName(meaning)) return <NameChoice {...props} of={meaning} />;
  if (type instanceof z.ZodArray && isName(itemMeaning)) {
    return <NameList {...props} of={itemMeaning} optional={optional} />;
  }
  if (type instanceof z.ZodArray)
    return <JobField {...props} optional={optional} parse={someFrom} />;
  if (type instanceof z.ZodString) return <JobField {...props} optional={optional} {...AS_TEXT} />;
  return (
    <JobField {...props} optional={optional} parse={meaning === 'value' ? valueFrom : undefined} />
  );
}

interface KeyRowsProps {
  /** Of an object, which may be absent. */
  readonly path: JobPath;
  readonly schema: z.ZodObject;
  /** All of the schema's keys by default. */
  readonly keys?: readonly string[];
  /** Keys that have a row only once they are set or asked for. */
  readonly extras?: readonly string[];
  /** Ends each accessible name. */
  readonly of?: string;
  readonly titles?: Readonly<Record<string, string>>;
  readonly controls?: Controls;
  /** Leaves out the button that offers the extras. */
  readonly quiet?: boolean;
}

/** A form made from the job format: a row for each key. */
export function KeyRows(props: KeyRowsProps) {
  const {
    path,
    schema,
    keys = Object.keys(schema.shape),
    extras = [],
    of,
    titles,
    controls,
  } = props;
  const { job } = useJobView();
  const [asked, setAsked] = useState<readonly string[]>([]);
  const nameOf = (key: string) => titles?.[key] ?? titleOf(key);
  const schemaOf = (key: string) => schema.shape[key] as z.ZodType;
  const hidden = extras.filter(
    (key) => !asked.includes(key) && valueAt(job, [...path, key]) === undefined,
  );

  const row = (key: string) => {
    const Own = controls?.[key];
    const label = nameOf(key) + (of ? ` of ${of}` : '');
    const control = { path: [...path, key], label, title: schemaOf(key).description };
    const remove = () => {
      setAsked(asked.filter((other) => other !== key));
      editJob({ path: control.path });
    };
    return (
      <Row key={key} label={<span title={control.title}>{nameOf(key)}</span>}>
        {Own ? <Own {...control} /> : <Control {...control} schema={schemaOf(key)} />}
        {extras.includes(key) && <IconButton icon={X} label={`Remove ${label}`} onClick={remove} />}
      </Row>
    );
  };
  const offer = (key: string) => ({
    title: nameOf(key),
    detail: schemaOf(key).description?.split(/\.(?: |$)/)[0],
    run() {
      setAsked([...asked, key]);
      focusAt([...path, key]);
    },
  });
  return (
    <div className="launch-keys">
      {[...keys, ...extras.filter((key) => !hidden.includes(key))].map(row)}
      {hidden.length > 0 && !props.quiet && (
        <MenuButton
          worded
          className="launch-more"
          label="Add an option"
          icon={Plus}
          groups={() => [hidden.map(offer)]}
        />
      )}
    </div>
  );
}
