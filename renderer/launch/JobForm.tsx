import {
  Box,
  Ellipsis,
  FileJson,
  Image,
  ListOrdered,
  Plus,
  Repeat,
  RotateCcw,
  Undo2,
} from 'lucide-react';
import type { Scope } from '../../shared/expression/compile';
import { isSingleLaunch, launchesOf } from '../../shared/job/launches';
import { keysOf, NAMES } from '../job-names/names';
import { useJob } from '../job/store';
import { MenuButton } from '../ui/Menu';
import { runCommand } from '../workbench/commands';
import { BufferEntry, TYPE_LIST } from './Buffer';
import { addBuffer } from './bufferActions';
import { useJobView } from './context';
import { formatNumber } from './edits/fields';
import { expectationItems, Expectations } from './Expectations';
import { GuessList } from './GuessList';
import { canInfer } from './inference';
import { LaunchArguments, LaunchSetup } from './Launch';
import { NamedValues } from './NamedValues';
import { addQueue, Queues } from './Queues';
import { Section } from './Section';
import { wrap } from './stepActions';
import { StepKeys } from './StepForm';
import { AddStep, Steps } from './Steps';

const describeParam = (name: string) => (value: unknown, scope: Scope) =>
  typeof value === 'string' ? formatNumber(scope.value(name) as number) : undefined;

const NEW_BUFFERS = [
  { title: 'Add a buffer', icon: Box, run: () => addBuffer(false) },
  { title: 'Add an image', icon: Image, run: () => addBuffer(true) },
];

function JobMenu() {
  const { job } = useJobView();
  const repeat = { title: 'Wrap in a repeat', icon: Repeat, run: () => wrap(['steps', 0]) };
  const groups = () => [
    isSingleLaunch(job) ? [repeat] : [],
    [...NEW_BUFFERS, { title: 'Add a queue', icon: ListOrdered, run: addQueue }],
    expectationItems(job),
    [
      { title: 'Undo the last change', icon: Undo2, run: () => runCommand('launch.undo') },
      { title: 'Edit as text', icon: FileJson, run: () => runCommand('launch.text') },
      {
        title: 'Reset to inferred defaults',
        icon: RotateCcw,
        disabled: !canInfer(),
        run: () => runCommand('launch.reset'),
      },
    ],
  ];
  return <MenuButton label="Actions for the job" icon={Ellipsis} groups={groups} />;
}

export function JobForm() {
  const view = useJobView();
  const { job } = view;
  const single = isSingleLaunch(job) ? launchesOf(job.steps)[0] : undefined;
  const built = view.kernels.some(({ name }) => name === single?.step.kernel);
  const awaited = useJob((state) => !state.build);
  const withArguments = built || awaited ? Object.values(single?.step.args ?? {}) : [];
  const buffers = keysOf(job, 'buffers').filter((name) => !withArguments.includes(name));
  const add = (
    <MenuButton label="Add a buffer or an image" icon={Plus} groups={() => [NEW_BUFFERS]} />
  );
  return (
    <>
      {single && (
        <div className="launch-body launch-top">
          <LaunchSetup {...single} />
          <StepKeys {...single} quiet />
        </div>
      )}
      <Section title="Params">
        <NamedValues table="params" noun="Param" describe={describeParam} />
      </Section>
      {single ? (
        <Section title="Arguments" actions={<JobMenu />}>
          <LaunchArguments {...single} />
          <AddStep path={['steps', 1]} />
        </Section>
      ) : (
        <Section title="Steps" actions={<JobMenu />}>
          <Steps steps={job.steps} path={['steps']} />
        </Section>
      )}
      <GuessList />
      <Queues />
      {(!single || buffers.length > 0) && (
        <Section title={withArguments.length ? 'Other buffers' : 'Buffers'} actions={add}>
          {buffers.map((name) => (
            <BufferEntry key={name} name={name} />
          ))}
        </Section>
      )}
      <Expectations />
      <datalist id={TYPE_LIST}>
        {NAMES.type(view).map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}
