import { setMaxListeners } from 'node:events';
import { macroTextsOf } from '../../../shared/job/programs';
import { LIMITS } from '../../../shared/limits';
import { timeoutOf } from '../../../shared/task';
import type { Configuration, TuneRequest } from '../../../shared/tune/model';
import type { Task } from '../../pipeline';
import { Stopped } from '../../supervisor/failures';
import type { Worker } from '../../supervisor/worker';
import { DeviceLock } from './device-lock';
import type { Plan } from './plan';
import { Scheduler } from './scheduler';
import { COPIES, TrialRunner, type Footprint, type SearchContext } from './trial-runner';

/** First runs share a processor, and too many at once would pass their time limit. */
const MOST_ON_PROCESSOR = 4;
/** What a worker takes beside its buffers: the driver's context and its compiler. */
const WORKER_BYTES = 600 * 2 ** 20;
const MEMORY_SHARE = 0.7;

/** How many workers the cores and the memory allow. */
function poolSize({ device, loaded }: Plan, { cores, freeBytes, bytes }: Footprint): number {
  const room = MEMORY_SHARE * Math.min(freeBytes, device.globalMemory);
  const fitting = Math.floor(room / (COPIES * bytes + WORKER_BYTES));
  const defines = loaded.job.tune ? macroTextsOf(loaded.job) : [];
  // A GPU's workers help only by building, and one core is left to feed it.
  const builders = defines.some((text) => text.includes('${')) ? cores - 1 : 1;
  const useful = device.types.includes('cpu') ? Math.min(cores, MOST_ON_PROCESSOR) : builders;
  return Math.max(1, Math.min(useful, fitting, LIMITS.tuningWorkers));
}

/** A worker holds one search's buffers, so two searches can't share it. */
const taken = new WeakSet<Worker>();

/** The workers of one search. All build at once, and they take turns on the device. */
export class RunnerPool {
  readonly context: SearchContext;
  private readonly runners: TrialRunner[] = [];
  private readonly stopping = new AbortController();
  private readonly stop = () => this.stopping.abort();

  constructor(
    private readonly task: Task<TuneRequest>,
    plan: Plan,
  ) {
    const { request, signal } = task;
    const own = task.subtask(this.stopping.signal);
    this.context = { task: own, plan, lock: new DeviceLock(), timeout: timeoutOf(request) };
    // Each runner's call listens.
    setMaxListeners(0, this.stopping.signal);
    signal?.addEventListener('abort', this.stop);
    if (signal?.aborted) this.stop();
  }

  /** Has the runners do each item that `draw` gives, until it gives none. The first does `lead` before. */
  async work<Item extends { readonly params: Configuration }>(
    draw: () => Item | undefined,
    perform: (runner: TrialRunner, item: Item) => Promise<void>,
    lead?: (runner: TrialRunner) => Promise<void>,
  ): Promise<void> {
    const { plan } = this.context;
    const { signal } = this.stopping;
    const scheduler = new Scheduler(({ params }: Item) => plan.programOf(params), draw);
    const errors: unknown[] = [];
    const serve = async (runner: TrialRunner, before?: typeof lead) => {
      try {
        await before?.(runner);
        for (let item; !signal.aborted && (item = scheduler.next(runner));)
          await perform(runner, item);
      } catch (error) {
        errors.push(error);
        this.stop();
      }
    };

    const first = this.runner(0);
    const leading = serve(first, lead);
    const footprint = await Promise.race([first.footprint, leading]);
    const size = footprint ? (this.task.request.workers ?? poolSize(plan, footprint)) : 1;
    await Promise.all([
      leading,
      ...Array.from({ length: size - 1 }, (_, i) => serve(this.runner(i + 1))),
    ]);
    if (signal.aborted) throw errors[0] ?? new Stopped();
  }

  end(): void {
    this.task.signal?.removeEventListener('abort', this.stop);
    for (const runner of this.runners) {
      runner.end();
      taken.delete(runner.worker);
    }
  }

  private runner(index: number): TrialRunner {
    for (let number = 0; !this.runners[index]; number++) {
      const role = `tune-${number}`;
      const worker = this.task.engine.worker(this.context.plan.device, role);
      if (taken.has(worker)) continue;
      taken.add(worker);
      this.runners[index] = new TrialRunner(worker, role, this.context);
    }
    return this.runners[index];
  }
}
