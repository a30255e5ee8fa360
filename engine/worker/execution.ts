import { Resources, type Mapping, type Releasable } from '../../native-bridge';
import { scopeOf, type Scope } from '../../shared/expression/compile';
import { checkDependencies } from '../../shared/job/dependencies';
import { LIMITS } from '../../shared/limits';
import type { Problem } from '../../shared/problem';
import type { Trace } from '../../shared/trace/model';
import { checkUserEvents } from '../job/deadlock';
import { leastCommands, refuseLength } from '../job/length';
import { checkMappings } from '../job/mappings';
import { withWorkerPaths, type ExecuteRequest } from '../protocol/requests';
import { JobBuffers, type Slot } from './job/buffers';
import { LaunchLog } from './job/launch-log';
import { JobQueues } from './job/queues';
import { Recorder } from './job/recorder';
import { programFor, type BuiltProgram } from './programs';
import { StepEvents } from './steps/command';
import { compileSteps } from './steps/compile';
import type { Launcher } from './steps/launch';
import type { Action } from './steps/step';
import type { Work } from './steps/work';

/**
 * A job made ready on a device. Creating one checks the whole job and computes its inputs before
 * anything is enqueued. Its three stages can then run any number of times.
 */
export class Execution implements Releasable, Disposable {
  readonly resources = new Resources();
  readonly warnings: Problem[] = [];
  readonly request: ExecuteRequest;
  readonly built: BuiltProgram;
  /** The job's params. */
  readonly scope: Scope;
  readonly buffers: JobBuffers;
  readonly queues: JobQueues;
  readonly recorder: Recorder;
  readonly launches: LaunchLog;
  readonly events = this.resources.own(new StepEvents());
  /** The buffers that are mapped now. */
  readonly mappings = new Map<Slot, Mapping>();
  /** Enqueues every kernel in the steps' place, for a task that follows launches one by one. */
  launcher: Launcher | undefined;
  /** Set it to have the launches add up their `bytes` and `flops`, by kernel. */
  work: Map<string, Work> | undefined;
  private readonly steps: Action;
  private spent = 0;

  /** `lent` are the buffers of another execution of the job, to use in place of new ones. */
  constructor(given: ExecuteRequest, onEvents: (events: Trace) => void, lent?: JobBuffers) {
    const request = (this.request = withWorkerPaths(given));
    const { steps, queues } = request.job;
    this.built = programFor(request);
    this.scope = scopeOf(request.params);
    try {
      const { runtime } = this.built;
      this.queues = new JobQueues(queues, runtime, this.resources);
      this.warnings.push(...this.queues.warnings);
      leastCommands(steps, this.scope, ['steps']);
      checkDependencies(steps);
      checkUserEvents(steps, (name) => this.queues.isOutOfOrder(name));
      checkMappings(steps);

      this.buffers =
        lent ?? this.resources.own(new JobBuffers(request.job, this.built, this.scope));
      this.recorder = this.resources.own(new Recorder(runtime, this.queues, onEvents));
      this.launches = new LaunchLog(this.recorder);
      this.steps = compileSteps(steps, { execution: this, scope: this.scope, path: ['steps'] });
      if (!lent) this.buffers.allocate(request.guards);
    } catch (error) {
      this.release();
      throw error;
    }
  }

  /** Gives every buffer its initial contents and its own name. */
  upload(): void {
    this.buffers.upload(this.recorder);
    this.recorder.drain();
  }

  runSteps(): void {
    this.spent = 0;
    this.steps();
    this.recorder.drain();
    this.events.release();
  }

  /** Counts a pass of a loop against the limit for one run. */
  spend(commands: number): void {
    if ((this.spent += commands) > LIMITS.commands) refuseLength();
  }

  download(): void {
    this.buffers.download(this.recorder);
    this.recorder.drain();
  }

  release(): void {
    this.resources.release();
  }

  [Symbol.dispose](): void {
    this.release();
  }
}
