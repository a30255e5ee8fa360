import {
  ArrowDownToLine,
  ArrowLeftRight,
  ArrowUpFromLine,
  CircleCheck,
  CircleDashed,
  CircleDot,
  Copy,
  Fence,
  Flag,
  Hourglass,
  Link,
  MoveRight,
  PaintBucket,
  Play,
  Repeat,
  Timer,
  Unlink,
  type LucideIcon,
} from 'lucide-react';
import { freeName } from '../../shared/job/infer';
import { valueAt } from '../../shared/job/json';
import { stepKind, type Step, type StepKind, type StepOf } from '../../shared/job/schema';
import type { JobPath } from '../../shared/problem';
import { NAMES, stepsOf, type PlacedStep, type JobAndKernels } from '../job-names/names';
import { textOf } from './edits/fields';

export const DEFAULT_PASSES = 10;

export interface KindView<S extends Step = Step> {
  readonly title: string;
  readonly icon: LucideIcon;
  /** Its group in the menu of new steps. */
  readonly group: 'kernel' | 'flow' | 'transfer' | 'order';
  /** The label of the key that marks the step. */
  readonly label: string;
  /** Optional keys that always have a row. */
  readonly usual?: readonly string[];
  /** By default, the value of the marking key. */
  readonly summary?: (step: S) => string;
  /** A new step, or nothing if the job lacks what it needs. Launches are inferred instead. */
  readonly start?: (context: JobAndKernels) => S | undefined;
  /** Says so in the menu when `start` gives nothing. */
  readonly needs?: string;
}

const onBuffer = <S>(make: (buffer: string) => S, index = 0) => ({
  needs: 'a buffer',
  start: (context: JobAndKernels) => {
    const name = NAMES.buffer(context).at(index);
    return name ? make(name) : undefined;
  },
});

const onTwoBuffers = <S>(make: (a: string, b: string) => S) => ({
  needs: 'two buffers',
  start: (context: JobAndKernels) => {
    const [a, b] = NAMES.buffer(context);
    return a && b ? make(a, b) : undefined;
  },
});

const latest = ({ job }: JobAndKernels, key: string) =>
  stepsOf(job)
    .map(({ step }) => valueAt(step, [key]) as string | undefined)
    .reverse()
    .find(Boolean);

const when = <S>(name: string | undefined, make: (name: string) => S) =>
  name ? make(name) : undefined;

export const KINDS: { readonly [Kind in StepKind]: KindView<StepOf<Kind>> } = {
  kernel: { title: 'Launch', icon: Play, group: 'kernel', label: 'Kernel' },
  task: { title: 'Task', icon: CircleDot, group: 'kernel', label: 'Kernel' },
  repeat: {
    ...{ title: 'Repeat', icon: Repeat, group: 'flow', label: 'Passes', usual: ['as', 'until'] },
    summary: ({ repeat, as, until }) =>
      [`${repeat} times`, as && `as ${as}`, until && `until ${until}`].filter(Boolean).join(' '),
    start: () => ({ repeat: DEFAULT_PASSES, steps: [] }),
  },
  swap: {
    ...{ title: 'Swap', icon: ArrowLeftRight, group: 'flow', label: 'Buffers' },
    ...onTwoBuffers((a, b) => ({ swap: [a, b] as [string, string] })),
  },
  write: {
    ...{ title: 'Write', icon: ArrowDownToLine, group: 'transfer', label: 'Buffer' },
    ...onBuffer((write) => ({ write })),
  },
  read: {
    ...{ title: 'Read', icon: ArrowUpFromLine, group: 'transfer', label: 'Buffer' },
    ...onBuffer((read) => ({ read }), -1),
  },
  copy: {
    ...{ title: 'Copy', icon: Copy, group: 'transfer', label: 'From' },
    ...onTwoBuffers((copy, to) => ({ copy, to })),
    summary: ({ copy, to }) => `${copy} → ${to}`,
  },
  fill: {
    ...{ title: 'Fill', icon: PaintBucket, group: 'transfer', label: 'Buffer' },
    ...onBuffer((fill) => ({ fill, value: 0 }), -1),
    summary: ({ fill, value }) => `${fill} = ${textOf(value)}`,
  },
  map: {
    ...{ title: 'Map', icon: Link, group: 'transfer', label: 'Buffer', usual: ['access'] },
    ...onBuffer((map) => ({ map }), -1),
  },
  unmap: {
    ...{ title: 'Unmap', icon: Unlink, group: 'transfer', label: 'Buffer', needs: 'a map' },
    start: (context) => when(latest(context, 'map'), (unmap) => ({ unmap })),
  },
  migrate: {
    ...{ title: 'Migrate', icon: MoveRight, group: 'transfer', label: 'Buffers', usual: ['to'] },
    ...onBuffer((name) => ({ migrate: [name] })),
  },
  marker: {
    title: 'Marker',
    icon: Flag,
    group: 'order',
    label: 'Label',
    start: () => ({ marker: true }),
  },
  barrier: {
    title: 'Barrier',
    icon: Fence,
    group: 'order',
    label: 'Label',
    start: () => ({ barrier: true }),
  },
  userEvent: {
    ...{ title: 'User event', icon: CircleDashed, group: 'order', label: 'Id' },
    start: (context) => ({
      userEvent: freeName('gate', (id) => NAMES.event(context).includes(id)),
    }),
  },
  complete: {
    ...{
      title: 'Complete',
      icon: CircleCheck,
      group: 'order',
      label: 'Event',
      needs: 'a user event',
    },
    start: (context) => when(latest(context, 'userEvent'), (complete) => ({ complete })),
  },
  wait: {
    ...{ title: 'Wait', icon: Hourglass, group: 'order', label: 'For', needs: 'a step with an id' },
    start: (context) => when(latest(context, 'id'), (id) => ({ wait: [id] })),
  },
  finish: {
    title: 'Finish',
    icon: Timer,
    group: 'order',
    label: 'Queue',
    start: () => ({ finish: true }),
  },
};

export const viewOf = (step: Step) => KINDS[stepKind(step)] as KindView;

export function summaryOf(step: Step): string {
  const context = valueAt(step, [stepKind(step)]);
  return viewOf(step).summary?.(step) ?? (context === true ? '' : textOf(context));
}

/** `2.1` is the first step inside the second. */
export const numberOf = (path: JobPath): string =>
  path.flatMap((key) => (typeof key === 'number' ? key + 1 : [])).join('.');

/** `2.1 Copy a → b` */
export const describeStep = ({ step, path }: PlacedStep): string =>
  `${numberOf(path)} ${viewOf(step).title} ${summaryOf(step)}`.trim();
