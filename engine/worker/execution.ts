import { Resources, type Mapping, type Releasable } from '../../native-bridge';
import type { StepWork } from '../../shared/trace/work';
import { scopeOf, type Scope } from '../../shared/expression/scope';
import { LIMITS } from '../../shared/limits';
import { ProblemError, type Problem } from '../../shared/problem';
import type { Trace } from '../../shared/trace/model';
import { withUnknownElements } from '../job/constant';
import { refuseLength } from '../job/length';
import { withWorkerPaths, type ExecuteRequest } from '../protocol/requests';
import type { Slot } from './job/buffer';
import { JobBuffers } from './job/buffers';
import { StepEvents } from './job/events';
import { LaunchLog } from './job/launch-log';
import { JobPrograms } from './job/programs';
import { JobQueues } from './job/queues';
import { Recorder } from './job/recorder';
import { explainFault } from './poison';
import type { BuiltProgram } from './programs';
import { compileSteps, checkSteps } from './steps/compile';
import type { Launcher, Action, JobState } from './steps/step';

/**
 * A job made ready on a device. Creating one checks the whole job and computes its inputs before
 * anything is enqueued. Its three stages can then run any number of times.
 */
export class Execution implements JobState, Releasable, Disposable {
  readonly resources = new Resources();
  readonly warnings: Problem[] = [];
  readonly request: ExecuteRequest;
  readonly programs: JobPrograms;
  /** The main program. */
  readonly built: BuiltProgram;
  /** The job's params. */
  readonly scope: Scope;
  readonly buffers: JobBuffers;
  readonly queues: JobQueues;
  readonly recorder: Recorder;
  readonly launches: LaunchLog;
  readonly events = this.resources.own(new StepEvents());
  readonly mappings = new Map<Slot, Mapping>();
  launcher: Launcher | undefined;
  work: JobState['work'];
  private readonly steps: Action;
  private spent = 0;

  /** `lent` are the buffers of another execution of the job, to use in place of new ones. */
  constructor(given: ExecuteRequest, onEvents = (_: Trace) => {}, lent?: JobBuffers) {
    const request = (this.request = withWorkerPaths(given));
    const { steps, queues } = request.job;
    this.programs = new JobPrograms(request);
    this.built = this.programs.main;
    this.scope = scopeOf(request.params);
    try {
      const { runtime } = this.built;
      this.queues = new JobQueues(queues, runtime, this.resources);
      this.warnings.push(...this.queues.warnings);
      checkSteps(steps, withUnknownElements(this.scope, request.job), this.queues);

      this.buffers =
        lent ??
        this.resources.own(new JobBuffers(request.job, this.programs, this.scope, this.warnings));
      this.recorder = this.resources.own(new Recorder(runtime, this.queues, onEvents));
      this.launches = new LaunchLog(this.recorder);
      this.steps = compileSteps(steps, { execution: this, scope: this.scope, path: ['steps'] });
      this.buffers.shareChanges();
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
    this.recorder.pass = [];
    const began = performance.now();
    try {
      this.steps();
      this.recorder.drain();
    } catch (error) {
      if (!(error instanceof ProblemError) || !this.launches.steps.length) throw error;
      const silentMs = performance.now() - Math.max(began, this.recorder.heardAt);
      const { device } = this.built.runtime;
      throw new ProblemError(error.problems.map((found) => explainFault(found, device, silentMs)));
    }
    this.events.release();
  }

  /** Has the launches from now on count their work. The function ends that, and gives the counts. */
  countWork(): () => StepWork[] {
    const work = (this.work = new Map());
    return () => {
      this.work = undefined;
      return [...work.values()];
    };
  }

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
