import { ProblemError, problemsOf } from '../../../shared/problem';
import { timeoutOf } from '../../../shared/task';
import type { DeviceShare } from '../../../shared/tune/devices';
import type { Configuration, TuneRequest } from '../../../shared/tune/model';
import type { Task } from '../../pipeline';
import { Stopped } from '../../supervisor/failures';
import type { Plan } from './plan';
import { Scheduler } from './scheduler';
import type { Station } from './station';
import { Stations } from './stations';
import type { SearchContext, TrialRunner } from './trial-runner';

/** The workers of one search, on all its devices. What a device leaves undone goes to another. */
export class RunnerPool {
  readonly context: SearchContext;
  private readonly stations: Stations;
  /** What ends the search. */
  private failure: unknown;
  /** A candidate has loaded, so the job is worth more than one worker. */
  private loaded = false;
  /** It did the last `lead`. */
  private leader: Station | undefined;
  /** The only one at work, inside `onOneDevice`. */
  private judge: Station | undefined;
  private wake = () => {};
  private readonly stop = () => this.fail(new Stopped());

  constructor(
    private readonly task: Task<TuneRequest>,
    plan: Plan,
  ) {
    this.context = { plan, timeout: timeoutOf(task.request) };
    this.stations = new Stations(task, this.context, () => this.wake());
    task.signal?.addEventListener('abort', this.stop);
    if (task.signal?.aborted) this.stop();
  }

  /** How many are in the search now. */
  get devices(): number {
    return this.stations.open.length;
  }

  get shares(): DeviceShare[] {
    return this.stations.shares(this.judge);
  }

  /** Resolves once a device is in the search. */
  async ready(): Promise<void> {
    while (!this.devices) await this.awaitStation();
  }

  /**
   * Has the runners do each item that `draw` gives, until it gives none. The first does `lead`
   * before. Either is begun again elsewhere if its device leaves the search meanwhile.
   */
  async work<Item extends { readonly params: Configuration }>(
    draw: () => Item | undefined,
    perform: (runner: TrialRunner, item: Item) => Promise<void>,
    lead?: (runner: TrialRunner) => Promise<void>,
  ): Promise<void> {
    const scheduler = new Scheduler(
      ({ params }: Item) => this.context.plan.programOf(params),
      draw,
    );
    let due = lead;
    const serve = async (station: Station, runner: TrialRunner) => {
      let item: Item | undefined;
      let leading: typeof lead;
      try {
        while (station.open) {
          [leading, due, item] = [due, undefined, undefined];
          if (leading) await ((this.leader = station), leading(runner));
          else if ((item = scheduler.next(runner))) await perform(runner, item);
          else break;
        }
        scheduler.retire(runner);
      } catch (error) {
        due ??= leading;
        scheduler.retire(runner, item);
        this.blame(station, error, !!leading);
      }
    };

    const working = new Set<Station>();
    const onLoaded = () => ((this.loaded = true), this.wake());
    for (;;) {
      const wanted = !this.failure && (due || !scheduler.finished);
      for (const station of this.stations.open) {
        const free = !working.has(station) && (this.judge ?? station) === station;
        if (!wanted || !free || (working.size && !this.loaded)) continue;
        working.add(station);
        void station
          .staff((runner) => serve(station, runner), onLoaded)
          .catch((error: unknown) => this.fail(error))
          .then(() => (working.delete(station), this.wake()));
      }
      if (working.size) await this.change();
      else if (!wanted && !this.failure) return;
      else await this.awaitStation(this.judge?.failure);
    }
  }

  /**
   * Keeps `work` to one device, so that its times compare. If that leaves the search, `work` begins
   * again on another. `moved` says that it is not the device that did `lead`.
   */
  async onOneDevice(work: (moved: boolean) => Promise<void>): Promise<void> {
    for (;;) {
      await this.ready();
      const judge = (this.judge = this.leader?.open ? this.leader : this.stations.open[0]!);
      try {
        return await work(judge !== this.leader);
      } catch (error) {
        if (error !== judge.failure) throw error;
      }
    }
  }

  /** Counts it for the device's share. */
  countTrial(runner: TrialRunner): void {
    this.stations.countTrial(runner.post.device);
  }

  end(): void {
    this.task.signal?.removeEventListener('abort', this.stop);
    this.stations.end();
    this.task.problems.push(
      ...this.stations.warnings(this.failure ? problemsOf(this.failure) : []),
    );
  }

  private change(): Promise<void> {
    return new Promise((resolve) => (this.wake = resolve));
  }

  /** Throws if none will come, or `instead` if it is given. */
  private async awaitStation(instead?: ProblemError): Promise<void> {
    this.failure ??= this.stations.exhausted;
    if (this.failure ?? instead) throw this.failure ?? instead;
    await this.change();
  }

  /** A trial throws only what is no fault of its candidate. `lead` also judges the job. */
  private blame(station: Station, error: unknown, leading: boolean): void {
    if (!station.open) return;
    const local =
      error instanceof ProblemError && (!leading || error.problems[0]?.kind === 'device');
    if (local) station.leave(error);
    else this.fail(error);
  }

  private fail(error: unknown): void {
    this.failure ??= error;
    this.stations.end();
    this.wake();
  }
}
