import { allSteps, awaitedBy, idOf, type PlacedStep } from '../../../../../shared/job/dependencies';
import {
  DEFAULT_QUEUE,
  kernelOf,
  definitionOf,
  type CommandKeys,
  type Step,
  type LaunchStep,
} from '../../../../../shared/job/schema';
import { findKernel, takesMemory } from '../../../../../shared/kernel';
import type { JobPath } from '../../../../../shared/problem';
import type { Bindings } from '../expression/translate';
import type { Ordering } from '../language';
import type { Lines } from '../lines';
import type { JobBuffer, Program } from '../program';

export interface StepContext {
  readonly program: Program;
  readonly run: Run;
  /** The params, and the counters of the loops around the step. */
  readonly bindings: Bindings;
  readonly path: JobPath;
}

export const queueName = (program: Program, key: string = DEFAULT_QUEUE): string =>
  key === DEFAULT_QUEUE ? 'queue' : program.nameOnce(`queue ${key}`, `${key}_queue`);

export const queueKeys = ({ plan }: Program): string[] => [
  ...new Set([DEFAULT_QUEUE, ...Object.keys(plan.job.queues ?? {})]),
];

export const inLoop = (path: JobPath): boolean => path.length > 2;

/** The buffers that a step could change on the device. */
function changedBy({ plan }: Program, step: Step): readonly unknown[] {
  const kernel = kernelOf(step);
  if (kernel === undefined) return definitionOf(step).changes?.(step) ?? [];
  const given = (step as LaunchStep).args ?? {};
  return findKernel(plan.kernels, kernel).args.flatMap((arg, i) =>
    takesMemory(arg) && arg.access !== 'read'
      ? [Array.isArray(given) ? given[i] : given[arg.name]]
      : [],
  );
}

/** One pass through a list of steps, from the initial contents: the job's own, or a reference's. */
export class Run {
  /** By buffer, the arrays that take what is read. The others' host copies never change. */
  readonly results = new Map<string, string>();
  readonly received = new Set<string>();
  readonly downloaded = new Set<string>();
  /** By id, the variables of the events that something waits for. */
  readonly events = new Map<string, PlacedStep & { name: string }>();
  /** By buffer, the variable of its mapping. */
  readonly mappings = new Map<string, string>();
  /** A user event may hold commands back, so the host must not wait unasked. */
  readonly gated: boolean;
  /** It is the job's own, which `--time` repeats. */
  readonly timed: boolean;
  private readonly flushes: boolean;
  private readonly enqueued = new Set<string>();

  constructor(
    private readonly program: Program,
    readonly steps: readonly Step[],
    suffix: 'result' | 'expected',
    /** Only these buffers are wanted at the end. */
    wanted: readonly string[] = [...program.buffers.keys()],
  ) {
    const placed = allSteps(steps);
    const all = placed.map(({ step }) => step);
    const changed = new Set(all.flatMap((step) => changedBy(program, step)));
    // What changes under one name may change under any that shares its memory.
    const wholeOf = (key: unknown) => program.plan.job.buffers?.[key as string]?.in ?? key;
    const changedWholes = new Set([...changed].map(wholeOf));
    for (const key of program.buffers.keys()) {
      if (all.some((step) => definitionOf(step).receives?.(step) === key)) this.received.add(key);
      if (changedWholes.has(wholeOf(key))) changed.add(key);
      const echoed =
        this.received.has(key) && all.some((step) => 'write' in step && step.write === key);
      if ((changed.has(key) || echoed) && wanted.includes(key)) this.downloaded.add(key);
      if (this.received.has(key) || this.downloaded.has(key)) {
        this.results.set(key, program.names.claim(`${key}_${suffix}`));
      }
    }
    const awaited = new Set(all.flatMap(awaitedBy));
    for (const { step, path } of placed) {
      const id = idOf(step);
      if (id === undefined || !(awaited.has(id) || 'userEvent' in step)) continue;
      this.events.set(id, { step, path, name: program.names.claim(`${id}_event`) });
    }
    this.timed = suffix === 'result';
    this.gated = all.some((step) => 'userEvent' in step);
    this.flushes = queueKeys(program).length > 1 || all.some((step) => 'wait' in step);
  }

  hostCopy = ({ key, name }: JobBuffer): string =>
    this.received.has(key) ? this.results.get(key)! : name;

  /** Has the device start on some queues' commands. */
  flush(keys: readonly string[]): Lines {
    const { objects, statements } = this.program.language;
    const names = [...new Set(keys)].map((key) => queueName(this.program, key));
    return names.map((name) =>
      this.gated ? statements.call('flush_gated', name) : objects.flush(name),
    );
  }

  finish(key: string): string {
    const { objects, statements } = this.program.language;
    const name = queueName(this.program, key);
    return this.flushes ? statements.call('finish_flushed', name) : objects.finish(name);
  }

  finishAll(): Lines {
    const keys = queueKeys(this.program);
    return [...(keys.length > 1 ? this.flush(keys) : []), ...keys.map((key) => this.finish(key))];
  }

  /** The events of some ids, as the step at `path` finds them. */
  awaited(ids: readonly string[], path: JobPath) {
    const owners = [...new Set(ids)].flatMap((id) =>
      this.events.has(id) ? [{ id, ...this.events.get(id)! }] : [],
    );
    // A step of another loop may have had no pass.
    const sure = owners.every(
      (owner) =>
        this.enqueued.has(owner.id) && owner.path.slice(0, -1).every((key, i) => key === path[i]),
    );
    const queues = owners.flatMap(({ step }) =>
      'userEvent' in step ? [] : [(step as CommandKeys).queue ?? DEFAULT_QUEUE],
    );
    return { after: owners.map(({ name }) => name), unsure: !sure, queues };
  }

  /** The variable for the event of the step that is being written, if it needs one. */
  eventOf(id: string | undefined): string | undefined {
    if (id === undefined) return undefined;
    this.enqueued.add(id);
    return this.events.get(id)?.name;
  }

  /** Writes a step's command with its queue, its wait list and its event. */
  enqueue(
    { id, after: ids = [], queue = DEFAULT_QUEUE }: CommandKeys,
    path: JobPath,
    command: (order: Ordering) => Lines,
  ): Lines {
    const { after, unsure, queues } = this.awaited(ids, path);
    const order = {
      queue: queueName(this.program, queue),
      after,
      unsure,
      event: this.eventOf(id),
      again: inLoop(path),
    };
    // OpenCL lets a command wait for another queue's only once that queue is flushed.
    return [...this.flush(queues.filter((other) => other !== queue)), ...command(order)];
  }
}
