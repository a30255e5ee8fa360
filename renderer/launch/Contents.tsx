import { Eye, FolderOpen } from 'lucide-react';
import type { ComponentType } from 'react';
import { DATA_FORMATS, findFormat } from '../../shared/data/formats';
import { plural } from '../../shared/format';
import { defaultValue, randomRange } from '../../shared/job/inference/roles';
import { valueAt } from '../../shared/job/json';
import { kernelsLaunched } from '../../shared/job/launches';
import {
  FILE_OPTIONS,
  initSchema,
  type Expectation,
  type Init,
  type Job,
} from '../../shared/job/schema';
import type { JobPath } from '../../shared/problem';
import type { ClType } from '../../shared/types/model';
import { useJob } from '../job/store';
import { IconButton } from '../ui/Button';
import { Select } from '../ui/Field';
import { elementType } from './bufferActions';
import { NameChoice } from './Choice';
import { useJobView, type JobView } from './context';
import { editJob } from './document';
import { listFrom, valueFrom } from './edits/fields';
import { AS_TEXT, JobField } from './JobField';
import { KeyRows } from './KeyRows';
import { NotesAt } from './Notes';
import { chooseDataFile, previewFile } from './preview';
import { Row } from './Section';

type Spec = Init & Expectation;

interface FieldsProps {
  readonly path: JobPath;
  /** Ends each accessible name. */
  readonly of: string;
  readonly spec: Spec;
  readonly browse: () => void;
}

interface Kind {
  readonly title: string;
  /** What the contents become when the user chooses this kind. Without it, they choose a file. */
  readonly start?: (view: JobView, type?: ClType) => Spec;
  readonly Fields: ComponentType<FieldsProps>;
}

const MAX_EDITABLE_VALUES = 1000;

function unusedSeed({ buffers = {} }: Job): number {
  const seeds = Object.values(buffers).map((buffer) => Number(buffer.init?.seed) || 0);
  return Math.max(0, ...seeds) + 1;
}

const oneOf = (type?: ClType) => (type?.kind === 'struct' ? defaultValue('', type, () => 1) : 1);

function otherKernel({ job, kernels }: JobView): string {
  const launched = kernelsLaunched(job);
  return (kernels.find(({ name }) => !launched.includes(name)) ?? kernels[0])?.name ?? '';
}

function Fill({ of, path }: FieldsProps) {
  return <JobField path={[...path, 'fill']} label={`Fill of ${of}`} parse={valueFrom} />;
}

function Random({ of, path }: FieldsProps) {
  return (
    <>
      <JobField path={[...path, 'random', 0]} label={`Least value of ${of}`} prefix="≥" />
      <JobField path={[...path, 'random', 1]} label={`Upper bound of ${of}`} prefix="<" />
      <JobField path={[...path, 'seed']} label={`Seed of ${of}`} prefix="seed" optional />
      <NotesAt path={[...path, 'random']} />
    </>
  );
}

function Formula({ of, path }: FieldsProps) {
  const title = initSchema.shape.expr.description;
  return (
    <JobField
      path={[...path, 'expr']}
      label={`Formula of ${of}`}
      prefix="[i] ="
      title={title}
      {...AS_TEXT}
    />
  );
}

function Values({ of, path, spec }: FieldsProps) {
  const { length } = spec.values!;
  const count = plural(length, 'value');
  if (length > MAX_EDITABLE_VALUES) return <span className="muted">{count}, in the job file</span>;
  return (
    <JobField
      path={[...path, 'values']}
      label={`Values of ${of}`}
      parse={listFrom}
      describe={() => count}
    />
  );
}

function File({ of, path, browse }: FieldsProps) {
  return (
    <>
      <JobField path={[...path, 'file']} label={`File of ${of}`} {...AS_TEXT} />
      <IconButton
        icon={Eye}
        label={`Preview the file of ${of}`}
        onClick={() => previewFile(path)}
      />
      <IconButton icon={FolderOpen} label={`Choose the file of ${of}`} onClick={browse} />
    </>
  );
}

function Reference({ of, path, spec }: FieldsProps) {
  if (typeof spec.reference !== 'string') return <span className="muted">A launch of its own</span>;
  return <NameChoice path={[...path, 'reference']} label={`Kernel of ${of}`} of="kernel" />;
}

/** Each way to give contents, under the key that marks it. */
const KINDS: Readonly<Record<string, Kind>> = {
  fill: { title: 'Fill', start: (_, type) => ({ fill: oneOf(type) }), Fields: Fill },
  random: {
    title: 'Random',
    start: ({ job }, type) => ({ random: randomRange(type), seed: unusedSeed(job) }),
    Fields: Random,
  },
  expr: { title: 'Formula', start: () => ({ expr: 'i' }), Fields: Formula },
  values: { title: 'Values', start: (_, type) => ({ values: [oneOf(type)] }), Fields: Values },
  file: { title: 'File', Fields: File },
  reference: {
    title: 'Kernel',
    start: (view) => ({ reference: otherKernel(view) }),
    Fields: Reference,
  },
};

function fileOptions(spec: Spec): string[] {
  const implied = findFormat(spec.file!);
  const format = spec.format ?? implied;
  const suited = ['format', ...(format ? DATA_FORMATS[format].options : [])];
  return FILE_OPTIONS.filter((key) => suited.includes(key) || key in spec);
}

/** Replaces contents. The tolerance of an expectation stays. */
function setContents(job: Job, path: JobPath, next: Spec | undefined): void {
  const { atol, rtol, ulp } = (valueAt(job, path) ?? {}) as Spec;
  // A buffer that took its shape from a file keeps the last that it had.
  const name = path[0] === 'buffers' ? String(path[1]) : '';
  const shape =
    job.buffers?.[name]?.shape.length === 0 && (useJob.getState().build?.shapes?.[name] ?? [1]);
  editJob(
    { path, value: next && { ...next, atol, rtol, ulp } },
    ...(shape ? [{ path: ['buffers', name, 'shape'], value: shape }] : []),
  );
}

interface ContentsProps {
  readonly path: JobPath;
  readonly of: string;
  /** Of an element. */
  readonly type?: string;
  /** What no contents at all mean. */
  readonly absent?: string;
}

/** The contents of a buffer, of a transfer or of an expectation. */
export function Contents({ path, of, type = '', absent = 'Zeros' }: ContentsProps) {
  const view = useJobView();
  const spec = (valueAt(view.job, path) ?? {}) as Spec;
  const expected = path[0] === 'expect';
  const key = Object.keys(KINDS).find((marker) => marker in spec) ?? '';
  const kind = KINDS[key];
  const set = (next?: Spec) => setContents(view.job, path, next);
  const browse = () => void chooseDataFile(path);
  const choose = (chosen?: Kind) =>
    chosen && !chosen.start ? browse() : set(chosen?.start?.(view, elementType(type)));
  return (
    <>
      <Row>
        <Select
          className="launch-lead"
          aria-label={`Contents of ${of}`}
          value={key}
          onChoose={(marker: string) => choose(KINDS[marker])}
        >
          {!(expected && kind) && <option value="">{absent}</option>}
          {Object.entries(KINDS).map(
            ([marker, { title }]) =>
              marker !== (expected ? 'random' : 'reference') && (
                <option key={marker} value={marker}>
                  {title}
                </option>
              ),
          )}
        </Select>
        {kind && <kind.Fields {...{ path, of, spec, browse }} />}
        <NotesAt path={path} deep={!kind} />
      </Row>
      {key === 'file' && (
        <KeyRows path={path} schema={initSchema} keys={[]} extras={fileOptions(spec)} of={of} />
      )}
    </>
  );
}
