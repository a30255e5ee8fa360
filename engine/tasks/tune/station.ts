import { setMaxListeners } from 'node:events';
import type { ListedDevice } from '../../../shared/device/model';
import { macroTextsOf } from '../../../shared/job/programs';
import { LIMITS } from '../../../shared/limits';
import { ProblemError } from '../../../shared/problem';
import type { TuneRequest } from '../../../shared/tune/model';
import { RESOURCE_LOG } from '../../logs/ptxas';
import type { Task } from '../../pipeline';
import type { Attachment } from '../../supervisor/host';
import type { Worker } from '../../supervisor/worker';
import type { DeviceLock } from './device-lock';
import type { Plan } from './plan';
import { COPIES, TrialRunner, type Footprint, type Post, type SearchContext } from './trial-runner';

/** First runs share a processor, and too many at once would pass their time limit. */
const MOST_ON_PROCESSOR = 4;
/** What a worker takes beside its buffers: the driver's context and its compiler. */
const WORKER_BYTES = 600 * 2 ** 20;
const MEMORY_SHARE = 0.7;

/** How many workers a device's part of its machine's cores and memory allows. */
function crewSize({ loaded, group }: Plan, device: ListedDevice, footprint: Footprint): number {
  const sharing = group.members().filter(({ host }) => host === device.host).length || 1;
  const cores = Math.floor(footprint.cores / sharing);
  const room = MEMORY_SHARE * Math.min(footprint.freeBytes / sharing, device.globalMemory);
  const fitting = Math.floor(room / (COPIES * footprint.bytes + WORKER_BYTES));
  const defines = loaded.job.tune ? macroTextsOf(loaded.job) : [];
  // A GPU's workers help only by building, and one core is left to feed it.
  const builders = defines.some((text) => text.includes('${')) ? cores - 1 : 1;
  const useful = device.types.includes('cpu') ? Math.min(cores, MOST_ON_PROCESSOR) : builders;
  return Math.max(1, Math.min(useful, fitting, LIMITS.tuningWorkers));
}

/** A worker holds one search's buffers, so two searches can't share it. */
const taken = new WeakSet<Worker>();

/** One device of a search, and its workers. All build at once, and they take turns on the device. */
export class Station implements Post {
  readonly task: Task<TuneRequest>;
  /** Why it has left the search. */
  failure: ProblemError | undefined;
  private readonly runners: TrialRunner[] = [];
  private readonly stopping = new AbortController();
  private readonly lose = () => this.leave(new ProblemError([this.attachment.ended.reason]));

  constructor(
    task: Task<TuneRequest>,
    readonly device: ListedDevice,
    readonly attachment: Attachment,
    readonly lock: DeviceLock,
    private readonly context: SearchContext,
  ) {
    this.task = task.subtask(this.stopping.signal);
    // Each runner's call listens.
    setMaxListeners(0, this.stopping.signal, attachment.ended);
    attachment.ended.addEventListener('abort', this.lose);
    if (attachment.ended.aborted) this.lose();
  }

  get open(): boolean {
    return !this.stopping.signal.aborted;
  }

  /** Has each runner `serve`. All but the first wait until a candidate has loaded. */
  async staff(serve: (runner: TrialRunner) => Promise<void>, onLoaded: () => void): Promise<void> {
    const first = this.runner(0);
    const leading = serve(first);
    const footprint = await Promise.race([first.footprint, leading]);
    if (!footprint || !this.open) return leading;
    onLoaded();
    const size = this.task.request.workers ?? crewSize(this.context.plan, this.device, footprint);
    const others = Array.from({ length: size - 1 }, (_, i) => serve(this.runner(i + 1)));
    await Promise.all([leading, ...others]);
  }

  leave(failure: ProblemError): void {
    if (this.open) this.failure = failure;
    this.end();
  }

  /** Ends its workers, for good. */
  end(): void {
    this.stopping.abort();
    this.attachment.ended.removeEventListener('abort', this.lose);
    for (const runner of this.runners.splice(0)) {
      runner.end();
      taken.delete(runner.worker);
    }
  }

  private runner(index: number): TrialRunner {
    for (let number = 0; !this.runners[index]; number++) {
      const role = `tune-${number}`;
      const worker = this.task.engine.worker(this.device, role, RESOURCE_LOG.environment);
      if (taken.has(worker)) continue;
      taken.add(worker);
      this.runners[index] = new TrialRunner(worker, role, this.context, this);
    }
    return this.runners[index];
  }
}
