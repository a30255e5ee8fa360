import type {
  Queue,
  CommandOptions,
  Kernel,
  KernelArgument,
  Resources,
  Mapping,
  Event,
} from '../../../native-bridge';
import type { StepWork } from '../../../shared/trace/work';
import type { Scope } from '../../../shared/expression/scope';
import type { LaunchStep, StepKind, StepOf } from '../../../shared/job/schema';
import type { KernelInfo } from '../../../shared/kernel';
import type { Problem, JobPath } from '../../../shared/problem';
import type { ExecuteRequest } from '../../protocol/requests';
import type { Geometry } from '../../rules/model';
import type { Slot } from '../job/buffer';
import type { JobBuffers } from '../job/buffers';
import type { StepEvents } from '../job/events';
import type { LaunchLog } from '../job/launch-log';
import type { JobPrograms } from '../job/programs';
import type { JobQueues } from '../job/queues';
import type { Recorder } from '../job/recorder';
import type { BuiltProgram } from '../programs';

/** A step, checked and made ready. Calling it enqueues its commands. */
export type Action = () => void;

export type Enqueue = (queue: Queue, options: CommandOptions | undefined) => Event;

/** A launch's arguments in the kernel's order, as they are in this pass. */
export interface BoundArguments {
  /** The buffer or image that each names. */
  readonly slots: readonly (Slot | undefined)[];
  /** The size of each one's buffer or `__local` memory. */
  bytes(): number[];
  values(): KernelArgument[];
}

export interface Launch extends Geometry {
  readonly step: Pick<LaunchStep, 'args'>;
  readonly info: KernelInfo;
  readonly kernel: Kernel;
  readonly args: BoundArguments;
  readonly context: StepContext;
}

export type Launcher = (launch: Launch) => Enqueue;

/** What steps act on. `Execution` is the one that there is. */
export interface JobState {
  readonly resources: Resources;
  readonly warnings: Problem[];
  readonly request: ExecuteRequest;
  readonly programs: JobPrograms;
  /** The main program. */
  readonly built: BuiltProgram;
  readonly buffers: JobBuffers;
  readonly queues: JobQueues;
  readonly recorder: Recorder;
  readonly launches: LaunchLog;
  readonly events: StepEvents;
  /** The buffers that are mapped now. */
  readonly mappings: Map<Slot, Mapping>;
  /** Enqueues every kernel in the steps' place, for a task that follows launches one by one. */
  launcher?: Launcher;
  /** Set it to have the launches add up their `bytes` and `flops`, by step. */
  work?: Map<JobPath, StepWork>;
  /** Counts a pass of a loop against the limit for one run. */
  spend(commands: number): void;
}

export interface StepContext {
  readonly execution: JobState;
  /** The params, and the counters of the loops around the step. */
  readonly scope: Scope;
  readonly path: JobPath;
}

/** Checks a step of one kind, and makes it ready. */
export type StepCompiler<Kind extends StepKind> = (
  step: StepOf<Kind>,
  context: StepContext,
) => Action;
