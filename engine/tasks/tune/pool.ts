import { setMaxListeners } from 'node:events';
import { LIMITS } from '../../../shared/limits';
import { DEFAULT_TIMEOUT_SECONDS } from '../../../shared/task';
import type { Configuration, TuneRequest } from '../../../shared/tune/model';
import type { Engine } from '../../pipeline/engine';
import { Stopped } from '../../supervisor/failures';
import type { Worker } from '../../supervisor/worker';
import { Turns } from './device-lock';
import type { Plan } from './plan';
import { Dealer } from './scheduler';
import { COPIES, Lane, type Needs, type Setting } from './trial-runner';

/** First runs share a processor, and too many at once would pass their time limit. */
const MOST_ON_PROCESSOR = 4;
/** What a worker takes beside its buffers: the driver's context and its compiler. */
const WORKER_BYTES = 600 * 2 ** 20;
const MEMORY_SHARE = 0.7;

/** How many workers the cores and the memory allow. */
function crewSize({ device, loaded }: Plan, { cores, freeBytes, bytes }: Needs): number {
  const room = MEMORY_SHARE * Math.min(freeBytes, device.globalMemory);
  const fitting = Math.floor(room / (COPIES * bytes + WORKER_BYTES));
  const defines = loaded.job.tune ? Object.values(loaded.job.defines ?? {}) : [];
  // A GPU's workers help only by building, and one core is left to feed it.
  const builders = defines.some((text) => `${text}`.includes('${')) ? cores - 1 : 1;
  const useful = device.types.includes('cpu') ? Math.min(cores, MOST_ON_PROCESSOR) : builders;
  return Math.max(1, Math.min(useful, fitting, LIMITS.tuningWorkers));
}

/** A worker holds one search's buffers, so two searches can't share it. */
const taken = new WeakSet<Worker>();

/** The workers of one search. All build at once, and they take turns on the device. */
export class Crew {
  readonly setting: Setting;
  private readonly lanes: Lane[] = [];
  private readonly stopping = new AbortController();
  private readonly stop = () => this.stopping.abort();

  constructor(
    private readonly engine: Engine,
    plan: Plan,
    private readonly request: TuneRequest,
    private readonly signal?: AbortSignal,
  ) {
    const timeout = request.timeout ?? DEFAULT_TIMEOUT_SECONDS;
    this.setting = { plan, turns: new Turns(), signal: this.stopping.signal, timeout };
    // Each lane's call listens.
    setMaxListeners(0, this.stopping.signal);
    signal?.addEventListener('abort', this.stop);
    if (signal?.aborted) this.stop();
  }

  /** Has the lanes do each item that `draw` gives, until it gives none. The first does `lead` before. */
  async work<Item extends { readonly params: Configuration }>(
    draw: () => Item | undefined,
    perform: (lane: Lane, item: Item) => Promise<void>,
    lead?: (lane: Lane) => Promise<void>,
  ): Promise<void> {
    const { plan, signal } = this.setting;
    const dealer = new Dealer(({ params }: Item) => plan.programOf(params), draw);
    const errors: unknown[] = [];
    const serve = async (lane: Lane, before?: typeof lead) => {
      try {
        await before?.(lane);
        for (let item; !signal.aborted && (item = dealer.next(lane));) await perform(lane, item);
      } catch (error) {
        errors.push(error);
        this.stop();
      }
    };

    const first = this.lane(0);
    const leading = serve(first, lead);
    const needs = await Promise.race([first.needs, leading]);
    const size = needs ? (this.request.workers ?? crewSize(plan, needs)) : 1;
    await Promise.all([
      leading,
      ...Array.from({ length: size - 1 }, (_, i) => serve(this.lane(i + 1))),
    ]);
    if (signal.aborted) throw errors[0] ?? new Stopped();
  }

  end(): void {
    this.signal?.removeEventListener('abort', this.stop);
    for (const lane of this.lanes) {
      lane.end();
      taken.delete(lane.worker);
    }
  }

  private lane(index: number): Lane {
    for (let number = 0; !this.lanes[index]; number++) {
      const worker = this.engine.worker(this.setting.plan.device, `tune-${number}`);
      if (taken.has(worker)) continue;
      taken.add(worker);
      this.lanes[index] = new Lane(worker, this.setting);
    }
    return this.lanes[index];
  }
}
