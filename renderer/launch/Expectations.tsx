import { Plus, X } from 'lucide-react';
import { launchesOf } from '../../shared/job/launches';
import { expectationSchema, type Job } from '../../shared/job/schema';
import { TOLERANCES } from '../../shared/results/comparison';
import { keysOf } from '../job-names/names';
import { IconButton } from '../ui/Button';
import { MenuButton, type MenuItem } from '../ui/Menu';
import { addExpectation, removal } from './bufferActions';
import { Contents } from './Contents';
import { useJobView } from './context';
import { editJob } from './document';
import { JobField } from './JobField';
import { LaunchArguments, LaunchSetup } from './Launch';
import { Entry, Row, Section } from './Section';
import { useFileDrop } from './useFileDrop';

function Reference({ name }: { name: string }) {
  const { job } = useJobView();
  const reference = job.expect![name]!.reference!;
  const path = ['expect', name, 'reference'];
  const own = typeof reference !== 'string';
  const { global = [1], local, args } = launchesOf(job.steps)[0]?.step ?? {};
  const toggle = () =>
    editJob({ path, value: own ? reference.kernel : { kernel: reference, global, local, args } });
  return (
    <>
      <label className="launch-tick">
        <input type="checkbox" checked={own} onChange={toggle} />
        With its own sizes and arguments
      </label>
      {own && (
        <div className="launch-struct">
          <LaunchSetup step={reference} path={path} />
          <LaunchArguments step={reference} path={path} />
        </div>
      )}
    </>
  );
}

function Expectation({ name }: { name: string }) {
  const { job } = useJobView();
  const path = ['expect', name];
  const spec = job.expect![name]!;
  const drop = useFileDrop(path);
  const remove = (
    <IconButton
      icon={X}
      label={`Remove the expectation of ${name}`}
      onClick={() => editJob(removal(job, 'expect', name))}
    />
  );
  const exact = TOLERANCES.every((key) => spec[key] === undefined);
  return (
    <Entry
      name={name}
      type={exact ? 'exactly' : 'within a tolerance'}
      label={`Expectation of ${name}`}
      actions={remove}
      {...drop}
    >
      <Contents
        path={path}
        of={`expected ${name}`}
        type={job.buffers?.[name]?.type}
        absent="Not set"
      />
      {spec.reference !== undefined && <Reference name={name} />}
      <Row>
        {TOLERANCES.map((key) => (
          <JobField
            key={key}
            path={[...path, key]}
            label={`${key} of ${name}`}
            title={expectationSchema.shape[key].description}
            prefix={key}
            optional
          />
        ))}
      </Row>
    </Entry>
  );
}

export const expectationItems = (job: Job): MenuItem[] =>
  keysOf(job, 'buffers').map((name) => ({
    title: `Expect a result in ${name}`,
    disabled: keysOf(job, 'expect').includes(name),
    run: () => addExpectation(name),
  }));

export function Expectations() {
  const { job } = useJobView();
  const names = keysOf(job, 'expect');
  if (!names.length) return null;
  const add = (
    <MenuButton label="Add an expectation" icon={Plus} groups={() => [expectationItems(job)]} />
  );
  return (
    <Section title="Expect" actions={add}>
      {names.map((name) => (
        <Expectation key={name} name={name} />
      ))}
    </Section>
  );
}
