import { ChevronRight, CircleAlert, Ellipsis, Plus } from 'lucide-react';
import type { KeyboardEvent } from 'react';
import { scopeOf } from '../../shared/expression/compile';
import type { CommandKeys, Step } from '../../shared/job/schema';
import type { JobPath } from '../../shared/problem';
import type { PlacedStep } from '../job-names/names';
import { IconButton } from '../ui/Button';
import { MenuButton } from '../ui/Menu';
import { JobContext, useJobView, useProblemsAt } from './context';
import { marked } from './focus';
import { Notes } from './Notes';
import { keyOfStep, newStepGroups, setOpen, stepGroups, useOpenSteps } from './stepActions';
import { StepForm } from './StepForm';
import { describeStep, numberOf, summaryOf, viewOf } from './stepKinds';
import { dragProps, useStepDrop } from './useStepDrag';
import './steps.css';

const KEY_NAMES: Record<string, string> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  Backspace: 'Delete',
};

const shortcutOf = ({ altKey, shiftKey, key }: KeyboardEvent) =>
  [altKey && 'Alt', shiftKey && 'Shift', KEY_NAMES[key] ?? key].filter(Boolean).join('+');

function focusNeighbour(from: Element, by: number): void {
  const titles = [...document.querySelectorAll<HTMLElement>('.step-title')];
  titles[titles.indexOf(from as HTMLElement) + by]?.focus();
}

function Header({ step, path, open, faulty }: PlacedStep & { open: boolean; faulty: boolean }) {
  const { job } = useJobView();
  const { title, icon: Icon, group } = viewOf(step);
  const { id, queue, after } = step as CommandKeys;
  const groups = stepGroups(job, { step, path });
  const next =
    'steps' in step ? [...path, 'steps', 0] : [...path.slice(0, -1), Number(path.at(-1)) + 1];
  const drop = useStepDrop(path, next);
  const order = [id && `#${id}`, after?.length && `after ${after.join(', ')}`]
    .filter(Boolean)
    .join(' ');

  function onKeyDown(event: KeyboardEvent) {
    const shortcut = shortcutOf(event);
    const own: Record<string, () => void> = {
      '↑': () => focusNeighbour(event.currentTarget, -1),
      '↓': () => focusNeighbour(event.currentTarget, 1),
      '←': () => setOpen(path, false),
      '→': () => setOpen(path, true),
    };
    const action = own[shortcut] ?? groups.flat().find(({ detail }) => detail === shortcut)?.run;
    if (action) event.preventDefault();
    action?.();
  }
  return (
    <div className={`step-header ${group}`} {...dragProps(path)} {...drop}>
      <button
        type="button"
        className="step-title"
        aria-expanded={open}
        title={[describeStep({ step, path }), queue && `on ${queue}`, order]
          .filter(Boolean)
          .join('\n')}
        {...marked(path)}
        onClick={() => setOpen(path, !open)}
        onKeyDown={onKeyDown}
      >
        <ChevronRight size={14} aria-hidden />
        {faulty ? (
          <CircleAlert className="step-fault" size={14} aria-hidden />
        ) : (
          <Icon className="step-icon" size={14} aria-hidden />
        )}
        <strong>{title}</strong>
        <span className="mono ellipsis step-summary">{summaryOf(step)}</span>
        <span className="muted ellipsis step-order">{order}</span>
        {queue && <span className="step-queue ellipsis">{queue}</span>}
      </button>
      <div className="step-tools">
        {groups[0]!.slice(0, 2).map(({ title, icon, disabled, run }) => (
          <IconButton
            key={title}
            icon={icon!}
            label={title}
            tabIndex={-1}
            disabled={disabled}
            onClick={run}
          />
        ))}
        <MenuButton
          label={`Actions for step ${numberOf(path)}`}
          icon={Ellipsis}
          groups={() => groups}
        />
      </div>
    </div>
  );
}

function StepCard({ step, path }: PlacedStep) {
  const view = useJobView();
  const open = useOpenSteps((state) => !!state[keyOfStep(path)]);
  const problems = useProblemsAt(path, true).filter((p) => p.path![path.length] !== 'steps');
  const counter = 'as' in step && step.as;
  return (
    <li className="step" data-open={open || undefined}>
      <div role="group" aria-label={`Step ${numberOf(path)}`}>
        <Header {...{ step, path, open }} faulty={problems.some((p) => p.severity === 'error')} />
        {open ? <StepForm step={step} path={path} /> : <Notes notes={problems.slice(0, 1)} />}
      </div>
      {'steps' in step && (
        <JobContext
          value={counter ? { ...view, scope: scopeOf({ [counter]: 0 }, view.scope) } : view}
        >
          <Steps steps={step.steps} path={[...path, 'steps']} />
        </JobContext>
      )}
    </li>
  );
}

/** A button that adds a step at `path`. */
export function AddStep({ path }: { path: JobPath }) {
  const view = useJobView();
  const label =
    path.length > 2
      ? `Add a step to ${path.length > 4 ? 'the inner' : 'the'} repeat`
      : 'Add a step';
  return (
    <MenuButton
      worded
      className="launch-more"
      label={label}
      icon={Plus}
      {...marked(path)}
      groups={() => newStepGroups(view, path)}
    />
  );
}

export function Steps({ steps, path }: { steps: readonly Step[]; path: JobPath }) {
  const end = [...path, steps.length];
  const drop = useStepDrop(end);
  return (
    <ol className="steps">
      {steps.map((step, i) => (
        <StepCard key={i} step={step} path={[...path, i]} />
      ))}
      <li className="steps-end" {...drop}>
        <AddStep path={end} />
      </li>
    </ol>
  );
}
