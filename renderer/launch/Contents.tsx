import type { ComponentType } from 'react';
import { compileExpression, type Scope, scopeOf } from '../../shared/expression/compile';
import { plural } from '../../shared/format';
import { listFrom, valueFrom } from '../../shared/job/fields';
import { randomRange } from '../../shared/job/inference/roles';
import type { BufferSpec, Init, Job } from '../../shared/job/schema';
import type { JobPath } from '../../shared/problem';
import { builtinType } from '../../shared/types/builtin';
import { Select } from '../ui/Field';
import { useJobView } from './context';
import { editJob } from './document';
import { JobField } from './JobField';
import { NotesAt } from './Notes';
import { Row } from './Section';

interface FieldsProps {
  readonly buffer: string;
  readonly path: JobPath;
  readonly init: Init;
}

interface Kind {
  readonly title: string;
  /** What `init` becomes when the user chooses this kind. */
  readonly start: (job: Job, buffer: BufferSpec) => Init;
  readonly Fields: ComponentType<FieldsProps>;
}

const MAX_EDITABLE_VALUES = 1000;

function unusedSeed({ buffers = {} }: Job): number {
  const seeds = Object.values(buffers).map((buffer) => Number(buffer.init?.seed) || 0);
  return Math.max(0, ...seeds) + 1;
}

function Fill({ buffer, path }: FieldsProps) {
  return <JobField path={[...path, 'fill']} label={`Fill of ${buffer}`} parse={valueFrom} />;
}

function Random({ buffer, path }: FieldsProps) {
  return (
    <>
      <JobField path={[...path, 'random', 0]} label={`Least value of ${buffer}`} prefix="≥" />
      <JobField path={[...path, 'random', 1]} label={`Upper bound of ${buffer}`} prefix="<" />
      <JobField path={[...path, 'seed']} label={`Seed of ${buffer}`} prefix="seed" optional />
      <NotesAt path={[...path, 'random']} />
    </>
  );
}

function Formula({ buffer, path }: FieldsProps) {
  const { buffers = {} } = useJobView().job;
  const check = (text: unknown, scope: Scope) => {
    // The contents exist only in a run, so here the formula is compiled but not evaluated.
    const element = (name: string) => (Object.hasOwn(buffers, name) ? () => NaN : undefined);
    compileExpression(text as string, { ...scopeOf({ i: () => NaN }, scope), element });
    return undefined;
  };
  const label = `Formula of ${buffer}`;
  return (
    <JobField
      path={[...path, 'expr']}
      label={label}
      prefix="[i] ="
      parse={String}
      describe={check}
    />
  );
}

function Values({ buffer, path, init }: FieldsProps) {
  const { length } = init.values!;
  const count = plural(length, 'value');
  if (length > MAX_EDITABLE_VALUES) return <span className="muted">{count}, in the job file</span>;
  const label = `Values of ${buffer}`;
  return (
    <JobField path={[...path, 'values']} label={label} parse={listFrom} describe={() => count} />
  );
}

/** Each way to give a buffer its contents, under the key that marks it. */
const KINDS: Readonly<Record<string, Kind>> = {
  fill: { title: 'Fill', start: () => ({ fill: 1 }), Fields: Fill },
  random: {
    title: 'Random',
    start: (job, { type }) => ({ random: randomRange(builtinType(type)), seed: unusedSeed(job) }),
    Fields: Random,
  },
  expr: { title: 'Formula', start: () => ({ expr: 'i' }), Fields: Formula },
  values: { title: 'Values', start: () => ({ values: [0] }), Fields: Values },
};

export function Contents({ buffer }: { buffer: string }) {
  const { job } = useJobView();
  const spec = job.buffers![buffer]!;
  const { init = {} } = spec;
  const path = ['buffers', buffer, 'init'];
  const key = Object.keys(KINDS).find((marker) => marker in init) ?? '';
  const kind = KINDS[key];
  return (
    <Row>
      <Select
        className="launch-lead"
        aria-label={`Contents of ${buffer}`}
        value={key}
        onChange={({ target }) => editJob({ path, value: KINDS[target.value]?.start(job, spec) })}
      >
        <option value="">Zeros</option>
        {Object.entries(KINDS).map(([marker, { title }]) => (
          <option key={marker} value={marker}>
            {title}
          </option>
        ))}
      </Select>
      {kind && <kind.Fields buffer={buffer} path={path} init={init} />}
      <NotesAt path={path} deep={!kind} />
    </Row>
  );
}
