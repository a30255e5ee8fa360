import type { ComponentType } from 'react';
import { evaluate, type Scope } from '../../shared/expression/compile';
import { formatBytes, formatCount } from '../../shared/format';
import { elementOf } from '../../shared/job/inference/draft';
import { valueAt } from '../../shared/job/json';
import { isSingleLaunch } from '../../shared/job/launches';
import { wholeSize } from '../../shared/job/params';
import { samplerSchema, type BufferSpec, type Job, type LaunchStep } from '../../shared/job/schema';
import { takesMemory, type KernelArg } from '../../shared/kernel';
import type { JobPath } from '../../shared/problem';
import { keysOf } from '../job-names/names';
import { Buffer, BufferMenu } from './Buffer';
import { blankLike, unusedName } from './bufferActions';
import { Choice } from './Choice';
import { useJobView } from './context';
import { editJob } from './document';
import { declarationOf, textOf } from './edits/fields';
import { inferredImage } from './inference';
import { JobField } from './JobField';
import { KeyRows } from './KeyRows';
import { Layout } from './Layout';
import { NotesAt } from './Notes';
import { Entry, Row } from './Section';
import { useFileDrop } from './useFileDrop';
import { ValueFields } from './ValueFields';

export interface ArgumentProps {
  readonly arg: KernelArg;
  readonly step: LaunchStep;
  /** Of the argument's value, which may be absent. */
  readonly path: JobPath;
}

/** The buffers of a lone launch are shown with their arguments. */
const showsBuffers = (job: Job, path: JobPath) => path[0] === 'steps' && isSingleLaunch(job);

// No buffer can have this name.
const NEW = '+';

function BufferArgument({ arg, step, path }: ArgumentProps) {
  const { job } = useJobView();
  const { buffers = {} } = job;
  const chosen = textOf(valueAt(job, path));
  const current = valueAt(buffers, [chosen]) as BufferSpec | undefined;

  const create = () => {
    const name = unusedName(job, arg.name);
    const shape = current ? blankLike(chosen, current).shape : [...step.global].reverse();
    const buffer =
      arg.kind === 'image'
        ? current
          ? blankLike(chosen, current)
          : { ...inferredImage(step.kernel, arg.name), init: undefined }
        : { type: elementOf(arg).name, shape };
    editJob({ path: ['buffers', name], value: buffer }, { path, value: name });
  };
  const select = (
    <Choice
      className="launch-lead mono"
      path={path}
      label={`Buffer for ${arg.name}`}
      options={[
        ...Object.keys(buffers),
        ...(arg.kind === 'buffer' ? [{ title: 'NULL', value: null }] : []),
        { title: `New ${arg.kind}`, value: NEW },
      ]}
      onValue={(value) => (value === NEW ? create() : editJob({ path, value }))}
    />
  );
  if (!showsBuffers(job, path)) return select;
  return current ? (
    <Buffer name={chosen} lead={select} expects={arg.layout?.name} />
  ) : (
    <Row>{select}</Row>
  );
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

function SamplerArgument({ arg, path }: ArgumentProps) {
  return <KeyRows path={path} schema={samplerSchema} of={arg.name} />;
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
  image: BufferArgument,
  sampler: SamplerArgument,
  local: LocalArgument,
  value: ValueArgument,
};

export function Argument(props: ArgumentProps) {
  const { arg, path } = props;
  const { job } = useJobView();
  const Editor = EDITORS[arg.kind] ?? OtherArgument;
  const value = valueAt(job, path);
  const withBuffer = takesMemory(arg) && showsBuffers(job, path);
  const buffer = withBuffer ? keysOf(job, 'buffers').find((name) => name === value) : undefined;
  const drop = useFileDrop(buffer ? ['buffers', buffer, 'init'] : undefined);
  const inline = takesMemory(arg)
    ? !withBuffer
    : arg.kind === 'value' && arg.layout?.kind === 'scalar';
  return (
    <Entry
      name={arg.name}
      type={declarationOf(arg)}
      label={`Argument ${arg.name}`}
      inline={inline}
      actions={buffer && <BufferMenu name={buffer} />}
      {...drop}
    >
      <Editor {...props} />
      {!takesMemory(arg) && <Layout type={arg.layout} />}
    </Entry>
  );
}
