import { Binary, Ellipsis, FilePlus2, Link, Plus, Trash2, X } from 'lucide-react';
import { parseFilter } from '../../shared/device/filter';
import { interpolate, type Scope } from '../../shared/expression/compile';
import { freeName } from '../../shared/job/infer';
import { valueAt } from '../../shared/job/json';
import { programsOf, type PlacedProgram } from '../../shared/job/programs';
import { isJobFile, type Job, type ProgramKeys } from '../../shared/job/schema';
import type { JobPath } from '../../shared/problem';
import { useDevices } from '../devices/store';
import { call } from '../ipc';
import { keysOf } from '../job-names/names';
import { IconButton } from '../ui/Button';
import { Select } from '../ui/Field';
import { MenuButton } from '../ui/Menu';
import { attempt } from '../workbench/notices';
import { removal } from './bufferActions';
import { useJobView } from './context';
import { currentJob, editJob, relativeToJob } from './document';
import { standardOf, withStandard } from './edits/option-text';
import { AS_TEXT, JobField } from './JobField';
import { NamedValues } from './NamedValues';
import { NotesAt } from './Notes';
import { Row, Section } from './Section';

const STANDARDS = ['CL1.1', 'CL1.2', 'CL2.0', 'CL3.0'];

const describeDefine = () => (value: unknown, scope: Scope) =>
  String(value).includes('${') ? interpolate(String(value), scope) : undefined;

/** `of` names a further program or a linked unit, and `base` leads to its keys. */
interface Owner {
  readonly base: JobPath;
  readonly of?: string;
}

const suffix = (of?: string) => (of ? ` of ${of}` : '');
const keysAt = (job: Job, base: JobPath) => valueAt(job, base) as ProgramKeys;

async function chooseFiles(): Promise<string[]> {
  const chosen = await call('files.choose', undefined);
  return chosen.map(relativeToJob).filter((path) => !isJobFile(path));
}

async function addFiles(base: JobPath, key: 'sources' | 'link'): Promise<void> {
  const chosen = await chooseFiles();
  const value = [...new Set([...(keysAt(currentJob(), base)[key] ?? []), ...chosen])];
  if (chosen.length) editJob({ path: [...base, key], value });
}

async function addProgram(): Promise<void> {
  const sources = await chooseFiles();
  if (!sources.length) return;
  const stem = sources[0]!.replace(/^.*\/|\.\w*$/g, '').replace(/\W|^(?=\d|$)/g, '_');
  const name = freeName(stem, (taken) => keysOf(currentJob(), 'programs').includes(taken));
  editJob({ path: ['programs', name], value: { sources } });
}

function Sources({ base, of }: Owner) {
  const { sources, binary } = keysAt(useJobView().job, base);
  const path = [...base, 'sources'];
  return sources.map((source, i) => (
    <Row key={i} label={i ? ' ' : sources.length > 1 ? 'Sources' : 'Source'}>
      <JobField path={[...path, i]} label={`Source ${i + 1}${suffix(of)}`} {...AS_TEXT} />
      {(sources.length > 1 || binary) && (
        <IconButton
          icon={X}
          label={`Remove source ${source}${suffix(of)}`}
          onClick={() => editJob({ path: sources.length > 1 ? [...path, i] : path })}
        />
      )}
    </Row>
  ));
}

function Linked({ base, of }: Owner) {
  const { link = [] } = keysAt(useJobView().job, base);
  return link.map((entry, i) => {
    const [path, name] = [[...base, 'link', i], `linked unit ${i + 1}${suffix(of)}`];
    const remove = () => editJob({ path: link.length > 1 ? path : path.slice(0, -1) });
    const plain = typeof entry === 'string';
    return (
      <div key={i} className={plain ? undefined : 'launch-entry'}>
        <Row label="Link">
          {plain ? (
            <JobField path={path} label={`File of ${name}`} {...AS_TEXT} />
          ) : (
            <span className="muted spacer">With settings of its own</span>
          )}
          <IconButton icon={X} label={`Remove ${name}`} onClick={remove} />
        </Row>
        {!plain && (
          <>
            <Sources base={path} of={name} />
            <Options base={path} of={name} />
            <NamedValues
              table="defines"
              base={path}
              of={name}
              noun="Define"
              describe={describeDefine}
            />
          </>
        )}
      </div>
    );
  });
}

function DeviceFilter() {
  const devices = useDevices((state) => state.listing?.devices);
  const picked = useDevices((state) => state.pickedKey);
  const describe = (text: unknown) => {
    const matches = parseFilter(String(text));
    if (picked) return 'the toolbar overrides it';
    return (
      devices && `${devices.filter((device) => matches(device)).length} of ${devices.length} match`
    );
  };
  return (
    <Row label="Device">
      <JobField
        path={['device']}
        label="Device filter of the job"
        placeholder="Any, or such as gpu fp64"
        {...AS_TEXT}
        describe={describe}
        optional
      />
    </Row>
  );
}

function Options({ base, of }: Owner) {
  const { options } = keysAt(useJobView().job, base);
  const [path, standard] = [[...base, 'options'], standardOf(options)];
  return (
    <Row label="Options">
      <JobField
        path={path}
        label={`Build options${suffix(of)}`}
        placeholder="None"
        {...AS_TEXT}
        optional
      />
      <Select
        className="launch-standard"
        aria-label={`Language version${suffix(of)}`}
        title="-cl-std"
        value={standard}
        options={[...new Set(['', ...STANDARDS, standard])].map((name) => [
          name,
          name || '-cl-std',
        ])}
        onChoose={(name) => editJob({ path, value: withStandard(options, name) })}
      />
    </Row>
  );
}

function Program({ name, keys, path: base }: PlacedProgram) {
  const { job } = useJobView();
  const owner = { base, of: name };
  const chooseBinary = async () => {
    const [value] = await chooseFiles();
    if (value) editJob({ path: [...base, 'binary'], value });
  };
  const linking = !!keys.link || keys.linkOptions !== undefined;
  const isLast = keysOf(job, 'programs').length === 1 && !job.sources.length && !job.binary;
  const groups = () => [
    [
      {
        title: 'Link with a source…',
        icon: Link,
        disabled: !!keys.binary || !keys.sources.length,
        run: () => void attempt(() => addFiles(base, 'link')),
      },
      {
        title: 'Run a binary or SPIR-V…',
        icon: Binary,
        disabled: linking,
        run: () => void attempt(chooseBinary),
      },
    ],
    [
      name
        ? {
            title: 'Remove',
            icon: Trash2,
            disabled: isLast,
            run: () => editJob(removal(job, 'programs', name)),
          }
        : { title: 'Add a program…', icon: Plus, run: () => void attempt(addProgram) },
    ],
  ];
  const actions = (
    <>
      <IconButton
        icon={FilePlus2}
        label={`Add a source${suffix(name)}`}
        onClick={() => void attempt(() => addFiles(base, 'sources'))}
      />
      <MenuButton
        label={`Actions for ${name ? `program ${name}` : 'the build'}`}
        icon={Ellipsis}
        groups={groups}
      />
    </>
  );
  const text = (key: 'binary' | 'linkOptions', title: string, optional: boolean) => (
    <Row label={key === 'binary' ? title : 'Linker'}>
      <JobField
        path={[...base, key]}
        label={title + suffix(name)}
        placeholder="None"
        {...AS_TEXT}
        optional={optional}
      />
    </Row>
  );
  return (
    <Section title={name ? `Program ${name}` : 'Build'} actions={actions}>
      {name && <NotesAt path={base} />}
      {keys.binary && text('binary', 'Binary', keys.sources.length > 0)}
      <Sources {...owner} />
      <Options {...owner} />
      {!name && <DeviceFilter />}
      <NamedValues table="defines" {...owner} noun="Define" describe={describeDefine} />
      <Linked {...owner} />
      <NotesAt path={[...base, 'link']} />
      {linking && text('linkOptions', 'Link options', true)}
    </Section>
  );
}

export function Build() {
  return programsOf(useJobView().job).map((program) => (
    <Program key={program.name ?? ''} {...program} />
  ));
}
