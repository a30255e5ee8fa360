import * as z from 'zod';
import { valueAt } from '../../shared/job/json';
import { DEFAULT_QUEUE, stepKind, STEP_DEFINITIONS, type StepOf } from '../../shared/job/schema';
import type { JobPath } from '../../shared/problem';
import { NAMES, type PlacedStep } from '../job-names/names';
import { Choice, NameChoice } from './Choice';
import { Contents } from './Contents';
import { useJobView } from './context';
import { editJob, rewriteJob } from './document';
import { checkName, checkNewName, rename } from './edits/rename';
import { inferLaunchAt } from './inference';
import { AS_TEXT, describeSize, JobField } from './JobField';
import { KeyRows, type ControlProps, type Controls } from './KeyRows';
import { LaunchArguments, LaunchSetup } from './Launch';
import { NotesAt } from './Notes';
import { createQueue } from './Queues';
import { Row } from './Section';
import { viewOf } from './stepKinds';

const AS_NAME = { ...AS_TEXT, parse: (text: string) => checkName(text.trim()) };

/** Changing an id changes it in the steps that wait for it. */
function Id(props: ControlProps) {
  const { job } = useJobView();
  const old = valueAt(job, props.path);
  const set = (id: unknown) => {
    if (typeof id !== 'string') editJob({ path: props.path });
    else if (typeof old === 'string') rewriteJob((text) => rename(text, 'event', old, id));
    else editJob({ path: props.path, value: checkNewName(job, 'event', id) });
  };
  return <JobField {...props} {...AS_NAME} optional={props.path.at(-1) === 'id'} onValue={set} />;
}

function Label(props: ControlProps) {
  const set = (text: unknown) => editJob({ path: props.path, value: text ?? true });
  const blank = valueAt(useJobView().job, props.path) === true;
  return (
    <JobField {...props} {...AS_TEXT} blank={blank} placeholder="None" optional onValue={set} />
  );
}

function Queue(props: ControlProps) {
  const named = NAMES.queue(useJobView()).filter((name) => name !== DEFAULT_QUEUE);
  const options = [
    { title: DEFAULT_QUEUE, value: undefined },
    ...named,
    { title: 'New queue', value: '+' },
  ];
  const set = (name: unknown) =>
    editJob({ path: props.path, value: name === '+' ? createQueue() : name });
  return <Choice {...props} className="mono" options={options} onValue={set} />;
}

function Data({ path }: ControlProps) {
  const { job } = useJobView();
  const step = valueAt(job, path.slice(0, -1)) as Record<string, string>;
  const type = job.buffers?.[step.write ?? step.map!]?.type;
  return (
    <div className="launch-stack">
      <Contents path={path} of="the data" type={type} absent="Host copy" />
    </div>
  );
}

/** The keys whose schema does not say enough to choose their control. */
const CONTROLS: Controls = {
  id: Id,
  userEvent: Id,
  marker: Label,
  barrier: Label,
  queue: Queue,
  data: Data,
  repeat: (props) => <JobField {...props} describe={describeSize('The number of passes', 0)} />,
  as: (props) => <JobField {...props} {...AS_NAME} placeholder="None" optional />,
  until: (props) => <JobField {...props} {...AS_TEXT} placeholder="the last pass" optional />,
  finish: (props) => (
    <NameChoice {...props} of="queue" first={{ title: 'All queues', value: true }} />
  ),
  swap: ({ path }) =>
    ['First', 'Second'].map((which, i) => (
      <NameChoice key={i} path={[...path, i]} label={`${which} buffer to swap`} of="buffer" />
    )),
};

function Task({ step, path }: { step: StepOf<'task'>; path: JobPath }) {
  const choose = (name: unknown) => inferLaunchAt(path, String(name));
  return (
    <>
      <Row label="Kernel">
        <NameChoice path={[...path, 'task']} label="Kernel" of="kernel" onValue={choose} />
      </Row>
      <LaunchArguments step={{ kernel: step.task, global: [1], args: step.args }} path={path} />
    </>
  );
}

const LAUNCH_KEYS = ['kernel', 'task', 'global', 'local', 'offset', 'args'];

/** A row for each key that a step needs or has, apart from those of a launch. */
export function StepKeys({ step, path, quiet }: PlacedStep & { quiet?: boolean }) {
  const kind = stepKind(step);
  const { schema } = STEP_DEFINITIONS[kind];
  const { label, usual = [], group } = viewOf(step);
  const elsewhere = group === 'kernel' ? LAUNCH_KEYS : ['steps'];
  const all = Object.keys(schema.shape).filter((key) => !elsewhere.includes(key));
  const extras = all.filter(
    (key) => schema.shape[key] instanceof z.ZodOptional && !usual.includes(key),
  );
  return (
    <KeyRows
      {...{ path, schema, extras, quiet }}
      keys={all.filter((key) => !extras.includes(key))}
      titles={{ [kind]: label, as: 'Counter' }}
      controls={CONTROLS}
    />
  );
}

export function StepForm({ step, path }: PlacedStep) {
  return (
    <div className="launch-body">
      {'kernel' in step && <LaunchSetup step={step} path={path} />}
      {'kernel' in step && <LaunchArguments step={step} path={path} />}
      {'task' in step && <Task step={step} path={path} />}
      <StepKeys step={step} path={path} />
      {!('kernel' in step) && <NotesAt path={path} />}
      {'swap' in step && <NotesAt path={[...path, 'swap']} />}
    </div>
  );
}
