import {
  ArrowDown,
  ArrowUp,
  CopyPlus,
  IndentDecrease,
  IndentIncrease,
  Repeat,
  RotateCcw,
  Trash2,
  Ungroup,
} from 'lucide-react';
import { create } from 'zustand';
import { applyJobEdits } from '../../shared/job/edit';
import { valueAt } from '../../shared/job/json';
import { launchesOf } from '../../shared/job/launches';
import type { Job, Step } from '../../shared/job/schema';
import type { JobEdit, JobPath } from '../../shared/problem';
import { stepsOf, type PlacedStep, type JobAndKernels } from '../job-names/names';
import { useJob } from '../job/store';
import type { MenuItem } from '../ui/Menu';
import { currentJob, rewriteJob } from './document';
import { adoptLaunch } from './edits/inferred-edits';
import {
  duplicateStep,
  insertStep,
  isInside,
  moveStep,
  pathAfterMove,
  removeStep,
  unwrapStep,
  wrapStep,
} from './edits/rearrange';
import { focusAt } from './focus';
import { canInfer, inferLaunchAt, inferredFor } from './inference';
import { DEFAULT_PASSES, KINDS, type KindView } from './stepKinds';

/** The steps that show their form, by `keyOfStep`. */
export const useOpenSteps = create<Readonly<Record<string, boolean>>>(() => ({}));

export const keyOfStep = (path: JobPath): string => `${useJob.getState().jobPath}:${path.join()}`;
export const setOpen = (path: JobPath, open: boolean): void =>
  useOpenSteps.setState({ [keyOfStep(path)]: open });

const beside = (path: JobPath, by: number) => [...path.slice(0, -1), (path.at(-1) as number) + by];

/** Changes the steps' places. Those that were open stay so, and the focus goes to `focus`. */
function rearrange(rewrite: (text: string) => string, focus: JobPath): void {
  const identity = ({ step }: PlacedStep) => JSON.stringify({ ...step, steps: undefined });
  const isOpen = ({ path }: PlacedStep) => useOpenSteps.getState()[keyOfStep(path)];
  const open = new Set(stepsOf(currentJob()).filter(isOpen).map(identity));
  rewriteJob(rewrite);
  const after = stepsOf(currentJob());
  useOpenSteps.setState(
    Object.fromEntries(
      after.map((placed) => [keyOfStep(placed.path), open.delete(identity(placed))]),
    ),
  );
  focusAt(focus);
}

export function moveTo(from: JobPath, to: JobPath): void {
  if (!isInside(to, from)) rearrange((text) => moveStep(text, from, to), pathAfterMove(from, to));
}

function add(path: JobPath, step: unknown, edits: readonly JobEdit[] = []): void {
  rearrange((text) => insertStep(applyJobEdits(text, edits), path, step), path);
  setOpen(path, true);
}

/** Another launch of a kernel starts as a copy of the last. A first one is inferred. */
function addLaunch(path: JobPath, name: string, asTask: boolean): void {
  const job = currentJob();
  const earlier = launchesOf(job.steps)
    .reverse()
    .find(({ step }) => step.kernel === name)?.step;
  const { launch, edits } = earlier
    ? { launch: earlier, edits: [] }
    : adoptLaunch(job, inferredFor(name));
  const { kernel, global, local, offset, args } = launch;
  add(path, asTask ? { task: kernel, args } : { kernel, global, local, offset, args }, edits);
}

/** The menu of steps that can go in at `path`. */
export function newStepGroups(context: JobAndKernels, path: JobPath): MenuItem[][] {
  const launch = (title: string, name: string | undefined, kind: 'kernel' | 'task'): MenuItem => ({
    title,
    icon: KINDS[kind].icon,
    disabled: !name,
    run: () => addLaunch(path, name!, kind === 'task'),
  });
  const item = ({ title, icon, start, needs }: KindView): MenuItem => {
    const step = start!(context);
    const detail = step ? undefined : `needs ${needs}`;
    return { title, icon, detail, disabled: !step, run: () => add(path, step) };
  };
  const kinds = Object.values(KINDS) as KindView[];
  return [
    [
      ...context.kernels.map(({ name }) => launch(`Launch ${name}`, name, 'kernel')),
      launch('Single-item task', context.kernels[0]?.name, 'task'),
    ],
    ...['flow', 'transfer', 'order'].map((group) =>
      kinds.filter((kind) => kind.group === group).map(item),
    ),
  ];
}

/** Where each of the four moves would put a step. At a loop's ends, up and down lead out of it. */
function destinations(job: Job, path: JobPath) {
  const loop = path.length > 2 ? path.slice(0, -2) : undefined;
  const [previous, next] = [-1, 1].map((by) => valueAt(job, beside(path, by)) as Step | undefined);
  const into =
    previous && 'steps' in previous
      ? [...beside(path, -1), 'steps', previous.steps.length]
      : next && 'steps' in next && [...beside(path, 1), 'steps', 0];
  const out = loop && beside(loop, 1);
  return { up: previous ? beside(path, -1) : loop, down: next ? beside(path, 2) : out, into, out };
}

function duplicate({ step, path }: PlacedStep): void {
  const copy = beside(path, 1);
  // An id must stay unique.
  const ids = [{ step, path: copy }, ...stepsOf(step, copy)].map((placed) => ({
    path: [...placed.path, 'id'],
  }));
  rearrange((text) => applyJobEdits(duplicateStep(text, path), ids), copy);
}

function remove(job: Job, path: JobPath): void {
  const neighbour = valueAt(job, beside(path, 1)) ? path : path.at(-1) ? beside(path, -1) : path;
  rearrange((text) => removeStep(text, path), neighbour);
}

export function wrap(path: JobPath): void {
  rearrange((text) => wrapStep(text, path, DEFAULT_PASSES), path);
  setOpen(path, true);
  focusAt([...path, 'repeat']);
}

/** What can be done with a step. An item's `detail` is its shortcut. */
export function stepGroups(job: Job, { step, path }: PlacedStep): MenuItem[][] {
  const { up, down, into, out } = destinations(job, path);
  const move = (to: JobPath | false | undefined) => ({
    disabled: !to,
    run: () => void (to && moveTo(path, to)),
  });
  const kernel = (valueAt(step, ['kernel']) ?? valueAt(step, ['task'])) as string | undefined;
  const unwrap = () => rearrange((text) => unwrapStep(text, path), path);
  const reset = () => inferLaunchAt(path, kernel!);
  return [
    [
      { title: 'Move up', icon: ArrowUp, detail: 'Alt+↑', ...move(up) },
      { title: 'Move down', icon: ArrowDown, detail: 'Alt+↓', ...move(down) },
      { title: 'Move into the repeat', icon: IndentIncrease, detail: 'Alt+→', ...move(into) },
      { title: 'Move out of the repeat', icon: IndentDecrease, detail: 'Alt+←', ...move(out) },
    ],
    [
      {
        title: 'Duplicate',
        icon: CopyPlus,
        detail: 'Alt+Shift+↓',
        run: () => duplicate({ step, path }),
      },
      { title: 'Wrap in a repeat', icon: Repeat, run: () => wrap(path) },
      ...('steps' in step ? [{ title: 'Unwrap', icon: Ungroup, run: unwrap }] : []),
      ...(kernel
        ? [
            {
              title: 'Reset to inferred defaults',
              icon: RotateCcw,
              disabled: !canInfer(),
              run: reset,
            },
          ]
        : []),
    ],
    [{ title: 'Remove', icon: Trash2, detail: 'Delete', run: () => remove(job, path) }],
  ];
}
