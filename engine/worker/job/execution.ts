import { type Releasable, Resources } from '../../../native-bridge';
import { type Scope, scopeOf } from '../../../shared/expression/compile';
import type { Problem } from '../../../shared/problem';
import type { Trace } from '../../../shared/trace/model';
import type { ExecuteRequest } from '../../protocol/requests';
import { type BuiltProgram, programFor } from '../programs';
import { compileSteps } from '../steps/compile';
import type { Action } from '../steps/step';
import { JobBuffers } from './buffers';
import { Recorder } from './recorder';

/**
 * A job made ready on a device. Creating one checks the whole job and computes its inputs before
 * anything is enqueued. Its three stages can then run any number of times.
 */
export class Execution implements Releasable, Disposable {
  readonly resources = new Resources();
  readonly warnings: Problem[] = [];
  readonly built: BuiltProgram;
  /** The job's params. */
  readonly scope: Scope;
  readonly buffers: JobBuffers;
  readonly recorder: Recorder;
  private readonly steps: Action;

  constructor(
    readonly request: ExecuteRequest,
    onEvents: (events: Trace) => void,
  ) {
    this.built = programFor(request);
    this.scope = scopeOf(request.params);
    try {
      this.buffers = this.resources.own(new JobBuffers(request.job, this.built, this.scope));
      this.recorder = this.resources.own(new Recorder(this.built.runtime, onEvents));
      this.steps = compileSteps(request.job.steps, {
        execution: this,
        scope: this.scope,
        path: ['steps'],
      });
      this.buffers.allocate();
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
    this.steps();
    this.recorder.drain();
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
