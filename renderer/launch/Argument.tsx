import type { ComponentType } from 'react';
import { evaluate, type Scope } from '../../shared/expression/compile';
import { formatBytes, formatCount } from '../../shared/format';
import { declarationOf, textOf } from '../../shared/job/fields';
import { freeName } from '../../shared/job/infer';
import { elementOf } from '../../shared/job/inference/draft';
import { valueAt } from '../../shared/job/json';
import { isSingleLaunch } from '../../shared/job/launches';
import { wholeSize } from '../../shared/job/params';
import type { LaunchStep } from '../../shared/job/schema';
import type { KernelArg } from '../../shared/kernel';
import type { JobPath } from '../../shared/problem';
import { Select } from '../ui/Field';
import { Buffer } from './Buffer';
import { useJobView } from './context';
import { editJob } from './document';
import { JobField } from './JobField';
import { NotesAt } from './Notes';
import { Entry, Row } from './Section';
import { ValueFields } from './ValueFields';

export interface ArgumentProps {
  readonly arg: KernelArg;
  readonly step: LaunchStep;
  /** Of the argument's value, which may be absent. */
  readonly path: JobPath;
}

// Neither can be a buffer's name.
const NEW = '+';
const NULL = '-';

function BufferArgument({ arg, step, path }: ArgumentProps) {
  const { job } = useJobView();
  const { buffers = {}, params = {} } = job;
  const value = valueAt(job, path);
  const chosen = value === null ? NULL : textOf(value);
  const exists = Object.hasOwn(buffers, chosen);

  const choose = (choice: string) => {
    if (choice !== NEW) return editJob({ path, value: choice === NULL ? null : choice });
    const name = freeName(arg.name, (taken) => Object.hasOwn({ ...buffers, ...params }, taken));
    const shape = exists ? buffers[chosen]!.shape : [...step.global].reverse();
    const buffer = { type: elementOf(arg).name, shape };
    editJob({ path: ['buffers', name], value: buffer }, { path, value: name });
  };
  const select = (
    <>
      <Select
        className="launch-lead mono"
        aria-label={`Buffer for ${arg.name}`}
        aria-invalid={!exists && value !== null}
        value={chosen}
        onChange={({ target }) => choose(target.value)}
      >
        {!exists && value !== null && <option value={chosen}>{chosen || 'Not set'}</option>}
        {Object.keys(buffers).map((name) => (
          <option key={name}>{name}</option>
        ))}
        <option value={NULL}>NULL</option>
        <option value={NEW}>New buffer</option>
      </Select>
      <NotesAt path={path} deep />
    </>
  );
  if (!isSingleLaunch(job)) return select;
  return exists ? <Buffer name={chosen} lead={select} /> : <Row>{select}</Row>;
}

function LocalArgument({ arg, path }: ArgumentProps) {
  const describe = (value: unknown, scope: Scope) => {
    const count = wholeSize(evaluate(textOf(value), scope), 'The number of elements');
    const bytes = formatBytes(count * elementOf(arg).size);
    return typeof value === 'number' ? bytes : `${formatCount(count)} · ${bytes}`;
  };
  return (
    <Row>
      <span className="launch-lead muted">Elements</span>
      <JobField
        path={[...path, 'local']}
        label={`Elements of ${arg.name}`}
        placeholder="Not set"
        describe={describe}
      />
      <NotesAt path={path} />
    </Row>
  );
}

function ValueArgument({ arg, path }: ArgumentProps) {
  const fields = <ValueFields path={path} label={`Value of ${arg.name}`} type={arg.layout} />;
  return arg.layout?.kind === 'scalar' ? fields : <Row>{fields}</Row>;
}

function OtherArgument({ path }: ArgumentProps) {
  return (
    <Row>
      <span className="muted">The panel cannot set an argument of this type.</span>
      <NotesAt path={path} deep />
    </Row>
  );
}

const EDITORS: Partial<Record<KernelArg['kind'], ComponentType<ArgumentProps>>> = {
  buffer: BufferArgument,
  local: LocalArgument,
  value: ValueArgument,
};

export function Argument(props: ArgumentProps) {
  const { arg } = props;
  const { job } = useJobView();
  const Editor = EDITORS[arg.kind] ?? OtherArgument;
  const inline =
    arg.kind === 'buffer'
      ? !isSingleLaunch(job)
      : arg.kind === 'value' && arg.layout?.kind === 'scalar';
  return (
    <Entry name={arg.name} type={declarationOf(arg)} label={`Argument ${arg.name}`} inline={inline}>
      <Editor {...props} />
    </Entry>
  );
}
