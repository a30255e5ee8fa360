import type { Queue, Resources } from '../../../native-bridge';
import { DEFAULT_QUEUE, type Job } from '../../../shared/job/schema';
import { LIMITS } from '../../../shared/limits';
import { violation } from '../../../shared/opencl/violation';
import { at, fail, type Problem, problem } from '../../../shared/problem';
import { quote } from '../../../shared/text/quote';
import { didYouMean } from '../../../shared/text/suggest';
import type { Runtime } from '../runtime';

/** The command queues of one job. */
export class JobQueues {
  readonly warnings: Problem[] = [];
  private readonly queues = new Map<string, Queue>();
  private readonly unordered = new Set<string>();

  constructor(
    specs: Job['queues'] = {},
    private readonly runtime: Runtime,
    resources: Resources,
  ) {
    const { context, device } = runtime;
    if (Object.keys(specs).length > LIMITS.queues) {
      fail('input', `A job can have at most ${LIMITS.queues} queues.`, { path: ['queues'] });
    }
    this.queues.set(DEFAULT_QUEUE, runtime.queue);
    for (const [name, spec] of Object.entries(specs)) {
      const path = ['queues', name];
      const outOfOrder = !!spec.outOfOrder && device.outOfOrderQueues;
      if (outOfOrder) this.unordered.add(name);
      else if (spec.outOfOrder) {
        const message = `${device.name} has no out-of-order queues, so ${name} runs in order.`;
        this.warnings.push(problem('device', message, { severity: 'warning', path }));
      }
      const queue = at(path, () => context.createQueue({ profiling: true, outOfOrder }));
      this.queues.set(name, resources.own(queue));
    }
  }

  /** Commands complete in the order in which they were enqueued. */
  get sequential(): boolean {
    return this.queues.size === 1 && !this.unordered.size;
  }

  isOutOfOrder(name: string): boolean {
    return this.unordered.has(name);
  }

  get(name: string): Queue {
    const queue = this.queues.get(name);
    if (queue) return queue;
    const help = didYouMean(name, this.queues.keys()) || ' Declare it under "queues".';
    return violation('CL_INVALID_COMMAND_QUEUE', `The job has no queue ${quote(name)}.${help}`);
  }

  /** Has the device start on one queue's commands, or on all. */
  flush(only?: Queue): void {
    // Oclgrind's flush runs the queue to its end, and so spins for ever on an open user event.
    if (this.runtime.device.simulator) return;
    for (const queue of only ? [only] : this.queues.values()) queue.flush();
  }

  finish(): void {
    if (!this.sequential) this.flush();
    for (const queue of this.queues.values()) queue.finish();
  }
}
