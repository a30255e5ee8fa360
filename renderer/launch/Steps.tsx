import type { ComponentType } from 'react';
import { scopeOf } from '../../shared/expression/compile';
import { textOf } from '../../shared/job/fields';
import type { LaunchStep, RepeatStep, Step, SwapStep } from '../../shared/job/schema';
import type { JobPath } from '../../shared/problem';
import { Select } from '../ui/Field';
import { JobContext, useJobView } from './context';
import { editJob } from './document';
import { describeSize, JobField } from './JobField';
import { LaunchArguments, LaunchSetup } from './Launch';
import { NotesAt } from './Notes';
import { Row, Section } from './Section';

interface StepProps<S> {
  readonly step: S;
  readonly path: JobPath;
}

function Launch({ step, path }: StepProps<LaunchStep>) {
  return (
    <Section title="Launch" detail={step.kernel}>
      <LaunchSetup step={step} path={path} />
      <LaunchArguments step={step} path={path} />
    </Section>
  );
}

const nameFrom = (text: string) => /^\s*([A-Za-z_]\w*)\s*$/.exec(text)?.[1];
const noHint = () => undefined;

function Repeat({ step, path }: StepProps<RepeatStep>) {
  const view = useJobView();
  const scope = step.as ? scopeOf({ [step.as]: 0 }, view.scope) : view.scope;
  return (
    <Section title="Repeat" detail={`${step.repeat} times`}>
      <Row label="Passes">
        <JobField
          path={[...path, 'repeat']}
          label="Passes"
          describe={describeSize('The number of passes', 0)}
        />
        <JobField
          path={[...path, 'as']}
          label="Counter"
          prefix="as"
          parse={nameFrom}
          describe={noHint}
          optional
        />
      </Row>
      <Row label="Until">
        <JobField
          path={[...path, 'until']}
          label="Until"
          placeholder="the last pass"
          parse={String}
          describe={noHint}
          optional
        />
        <NotesAt path={path} />
      </Row>
      <JobContext value={{ ...view, scope }}>
        <div className="launch-nested">
          <Steps steps={step.steps} path={[...path, 'steps']} />
        </div>
      </JobContext>
    </Section>
  );
}

function Swap({ step, path }: StepProps<SwapStep>) {
  const names = Object.keys(useJobView().job.buffers ?? {});
  return (
    <Section title="Swap" detail={textOf(step.swap)}>
      <Row label="Buffers">
        {step.swap.map((chosen, i) => (
          <Select
            key={i}
            className="mono"
            aria-label={`${i ? 'Second' : 'First'} buffer to swap`}
            value={chosen}
            onChange={({ target }) => editJob({ path: [...path, 'swap', i], value: target.value })}
          >
            {[...new Set([...names, chosen])].map((name) => (
              <option key={name}>{name}</option>
            ))}
          </Select>
        ))}
        <NotesAt path={path} deep />
      </Row>
    </Section>
  );
}

/** A kind of step that has no editor is shown as the file has it. */
function Verbatim({ step, path }: StepProps<Step>) {
  return (
    <Section title={Object.keys(step)[0] ?? 'Step'}>
      <code className="muted">{textOf(step)}</code>
      <NotesAt path={path} deep />
    </Section>
  );
}

/** The editor of each kind of step, under the key that marks it. */
const EDITORS: Readonly<Record<string, ComponentType<StepProps<never>>>> = {
  kernel: Launch,
  repeat: Repeat,
  swap: Swap,
};

export function Steps({ steps, path }: { steps: readonly Step[]; path: JobPath }) {
  return steps.map((step, i) => {
    const marker = Object.keys(EDITORS).find((key) => key in step) ?? '';
    const Editor = (EDITORS[marker] ?? Verbatim) as ComponentType<StepProps<Step>>;
    return <Editor key={i} step={step} path={[...path, i]} />;
  });
}
