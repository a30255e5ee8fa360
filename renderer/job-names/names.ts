/** The names that a job declares. These read any JSON, so that they serve a job as it is typed. */
import type { PlacedStep } from '../../shared/job/dependencies';
import { isRecord, valueAt } from '../../shared/job/json';
import { DEFAULT_QUEUE, type Step } from '../../shared/job/schema';
import type { Meaning } from '../../shared/job/steps/kind';
import type { KernelArg, KernelInfo } from '../../shared/kernel';
import type { JobPath } from '../../shared/problem';
import { BUILTIN_TYPES } from '../../shared/types/builtin';
import type { ClType } from '../../shared/types/model';
import { stepsAround } from './meanings';

export interface JobAndKernels {
  readonly job: unknown;
  readonly kernels: readonly KernelInfo[];
}

export type { PlacedStep };

/** Every step, loops and their contents alike, in the order of the file. */
export function stepsOf(owner: unknown, base: JobPath = []): PlacedStep[] {
  const steps = valueAt(owner, ['steps']);
  if (!Array.isArray(steps)) return [];
  return (steps as Step[]).flatMap((step, i) => {
    const path = [...base, 'steps', i];
    return [{ step, path }, ...stepsOf(step, path)];
  });
}

export function keysOf(job: unknown, table: string): string[] {
  const entries = valueAt(job, [table]);
  return isRecord(entries) ? Object.keys(entries) : [];
}

const isText = (value: unknown): value is string => typeof value === 'string';
const declared = (job: unknown, key: string): string[] =>
  stepsOf(job)
    .map(({ step }) => valueAt(step, [key]))
    .filter(isText);

/** The counters of the loops around `path`. A loop's own number of passes can't use its counter. */
export const countersAt = (job: unknown, path: JobPath): string[] =>
  stepsAround(path)
    .filter((step) => path[step.length] !== 'repeat')
    .map((step) => valueAt(job, [...step, 'as']))
    .filter(isText);

function withParts(type: ClType): ClType[] {
  if (type.kind === 'array') return withParts(type.element);
  return [type, ...(type.kind === 'struct' ? type.fields.flatMap((f) => withParts(f.type)) : [])];
}

/** The types of the kernels' arguments, then the built-in ones. */
export function typesOf(kernels: readonly KernelInfo[]): Map<string, ClType> {
  const own = kernels.flatMap(({ args }) =>
    args.flatMap((a) => (a.layout && withParts(a.layout)) ?? []),
  );
  return new Map([...own, ...BUILTIN_TYPES.values()].map((type) => [type.name, type]));
}

/** What may stand where the text is a name. */
export const NAMES = {
  buffer: ({ job }) => keysOf(job, 'buffers'),
  kernel: ({ kernels }) => kernels.map(({ name }) => name),
  queue: ({ job }) => [...new Set([DEFAULT_QUEUE, ...keysOf(job, 'queues')])],
  event: ({ job }) => [...declared(job, 'id'), ...declared(job, 'userEvent')],
  userEvent: ({ job }) => declared(job, 'userEvent'),
  type: ({ kernels }) => [...typesOf(kernels).keys()],
} satisfies Partial<Record<Meaning, (context: JobAndKernels) => string[]>>;

export const isName = (meaning: Meaning | undefined): meaning is keyof typeof NAMES =>
  !!meaning && meaning in NAMES;

/** The kernel of the launch that holds the `args` at or above `path`, and the path of that. */
export function launchAt({ job, kernels }: JobAndKernels, path: JobPath) {
  const at = path.indexOf('args', path[0] === 'expect' ? 3 : 2);
  if (at < 0 || !['steps', 'expect'].includes(String(path[0]))) return undefined;
  const launch = valueAt(job, path.slice(0, at));
  const name = valueAt(launch, ['kernel']) ?? valueAt(launch, ['task']);
  const kernel = kernels.find((candidate) => candidate.name === name);
  return kernel && { kernel, inside: path.slice(at + 1) };
}

export function argumentAt(context: JobAndKernels, path: JobPath): KernelArg | undefined {
  const { kernel, inside: [key] = [] } = launchAt(context, path) ?? {};
  return kernel?.args.find((arg, i) => key === arg.name || key === i);
}
