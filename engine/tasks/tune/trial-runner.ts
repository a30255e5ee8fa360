import type { Timing } from '../../../shared/bench/model';
import type { ListedDevice } from '../../../shared/device/model';
import { unqualified } from '../../../shared/kernel';
import { isError, problemsOf, type Problem } from '../../../shared/problem';
import { DEFAULT_TIMEOUT_SECONDS } from '../../../shared/task';
import type { TimeSource } from '../../../shared/trace/clock';
import { marginOf } from '../../../shared/statistics/paired';
import type { Configuration, Costs, Outcome } from '../../../shared/tune/model';
import { readResources, RESOURCE_LOG } from '../../logs/ptxas';
import { BUILD_TIMEOUT_SECONDS, prepareJob, type Task } from '../../pipeline';
import { stoppable, Stopped } from '../../supervisor/failures';
import type { Attachment } from '../../supervisor/host';
import type { Worker, Client } from '../../supervisor/worker';
import { poisonsDriver } from '../../worker/poison';
import type { DeviceLock } from './device-lock';
import type { Plan } from './plan';
import type * as Methods from './worker/methods';

/** What the runners of one search share. */
export interface SearchContext {
  readonly plan: Plan;
  /** The most seconds that one run may take. */
  timeout: number;
  /** What the first worker found of the device's clock. */
  timeSource?: TimeSource;
}

/** What the runners of one device share. */
export interface Post {
  /** Its signal ends them all when the device leaves the search. */
  readonly task: Task;
  readonly device: ListedDevice;
  readonly lock: DeviceLock;
  readonly attachment: Attachment;
}

/** What a worker's machine has, and the size of the job's buffers. */
export interface Footprint {
  readonly cores: number;
  readonly freeBytes: number;
  readonly bytes: number;
}

export type Timed = Costs & { readonly timesNs: readonly number[] };

export type TrialResult<T> = {
  readonly buildMs?: number;
  /** A digest of what the driver compiled, where that tells equal programs. */
  readonly binary?: string;
} & (
  | { readonly outcome: 'ok'; readonly measured: T }
  | { readonly outcome: Exclude<Outcome, 'ok'>; readonly problem: Problem }
);

/** The buffers, their spare copies, the expected contents, and those of a reference. */
export const COPIES = 4;

const OUTCOME_OF: Partial<Record<Problem['kind'], Exclude<Outcome, 'ok'>>> = {
  build: 'build',
  mismatch: 'mismatch',
  'out-of-bounds': 'mismatch',
  crash: 'crash',
  timeout: 'timeout',
};

function registersOf(kernels: readonly string[], log: string): Costs {
  const all = readResources(log);
  const own = kernels.flatMap((name) => all[unqualified(name)] ?? []);
  const most = (key: 'registers' | 'spillStores') => Math.max(...own.map((each) => each[key] ?? 0));
  return own.length ? { registers: most('registers'), spillBytes: most('spillStores') } : {};
}

/** One worker, which builds, verifies and times one candidate after another. */
export class TrialRunner {
  private machine!: Omit<Footprint, 'bytes'>;
  private know!: (needs: Footprint) => void;
  /** Known once a candidate has loaded. */
  readonly footprint = new Promise<Footprint>((resolve) => (this.know = resolve));
  /** The wall time of the last candidate's first run. */
  firstRunSeconds = 0;
  private readonly client: Client<typeof Methods>;
  private state: 'new' | 'ready' | 'used' = 'new';

  constructor(
    readonly worker: Worker,
    private readonly role: string,
    private readonly context: SearchContext,
    readonly post: Post,
  ) {
    this.client = worker.typed<typeof Methods>();
  }

  /**
   * Times a candidate a few times, or fewer if it is far behind the best. It is not run, and has no
   * figures, if its binary `isKnown`.
   */
  time(
    params: Configuration,
    bestNs: () => number | undefined,
    isKnown: (binary: string) => Promise<boolean> = async () => false,
  ): Promise<TrialResult<Timed | undefined>> {
    return this.attempt(params, async ({ binary, log }) => {
      if (binary && (await isKnown(binary))) return undefined;
      const measure = () => this.client.call('tuneTime', { bestNs: bestNs() }, this.running);
      const { kernels, ...timed } = await this.run(measure);
      return { ...timed, ...registersOf(kernels, log) };
    });
  }

  /** Measures a candidate at length. With no `params`, the job as it stands. */
  bench(params?: Configuration): Promise<TrialResult<Timing>> {
    const measure = () => this.client.call('tuneBench', null, this.running);
    return this.attempt(params, () => this.run(measure));
  }

  /** Measures a candidate and the job as it stands in turns. */
  inTurns(params: Configuration) {
    const measure = () => this.client.call('tuneTurns', marginOf(this.post.device), this.running);
    return this.attempt(params, async () => {
      await this.client.call('tuneHold', null, this.preparing);
      await this.load(undefined, this.post.task.subtask());
      return this.run(measure);
    });
  }

  /** Ends the process, which frees its buffers. */
  end(): void {
    this.worker.restart();
    this.state = 'new';
  }

  private get running() {
    const [{ signal }, { timeout }] = [this.post.task, this.context];
    return { signal, timeout, activity: 'running the kernels', renewOnProgress: true };
  }

  private get preparing() {
    const timeout = Math.max(this.context.timeout, BUILD_TIMEOUT_SECONDS);
    return { signal: this.post.task.signal, timeout, activity: 'preparing the buffers' };
  }

  private async attempt<T>(
    params: Configuration | undefined,
    measure: (built: { binary?: string; log: string }) => Promise<T>,
  ): Promise<TrialResult<T>> {
    if (!this.worker.running) this.state = 'new';
    const used = this.state === 'used';
    const task = this.post.task.subtask();
    try {
      if (this.state === 'new') await this.open();
      const binary = await this.load(params, task);
      this.state = 'used';
      const measured = await measure({ binary, log: task.build!.log });
      return { outcome: 'ok', measured, binary, buildMs: task.build?.ms };
    } catch (error) {
      if (error instanceof Stopped || task.signal?.aborted) throw new Stopped();
      const problem = problemsOf(error).find(isError)!;
      // What is not the candidate's fault must not be saved as its outcome.
      if (this.state === 'new' || problem.kind === 'device') throw error;
      const outcome = OUTCOME_OF[problem.kind] ?? 'invalid';
      // A host that is going down hangs or loses its workers before the link tells of it.
      if (outcome === 'crash' || outcome === 'timeout')
        await stoppable(this.post.attachment.confirm(), task.signal);
      // A wrong kernel may have written anywhere, the kept inputs included.
      if (outcome === 'mismatch') this.end();
      // An earlier candidate may have done the damage.
      if (used && poisonsDriver(problem)) return (this.end(), this.attempt(params, measure));
      return { outcome, problem, buildMs: task.build?.ms };
    }
  }

  private async open(): Promise<void> {
    const [{ plan }, { device, lock }] = [this.context, this.post];
    const options = { ...this.preparing, activity: 'opening the device' };
    const { timeSource, ...machine } = await lock.take('shared', () =>
      this.client.call('tuneOpen', device, options),
    );
    this.machine = machine;
    this.context.timeSource ??= timeSource;
    if (!plan.expects) await this.load(undefined, this.post.task.subtask(), true);
    this.state = 'ready';
  }

  private async load(
    params: Configuration | undefined,
    task: Task,
    asReference = false,
  ): Promise<string | undefined> {
    const [{ plan }, { device, lock }] = [this.context, this.post];
    const onHost = async () => {
      const where = { role: this.role, device, loaded: plan.candidate(params), ...RESOURCE_LOG };
      const { job } = await prepareJob(task, where);
      const { guards = true } = plan.request;
      return this.client.call('tuneLoad', { ...job, guards }, this.preparing);
    };
    const { staged, bytes, binary } = await (this.onProcessor
      ? lock.take('shared', onHost)
      : onHost());
    this.know({ ...this.machine, bytes });
    if (staged) return binary;
    // A reference may be far slower than any candidate, so it gets the time that Run would give it.
    const timeout = Math.max(this.context.timeout, DEFAULT_TIMEOUT_SECONDS);
    const options = { signal: task.signal, timeout, activity: 'computing the expected results' };
    await lock.take('shared', () => this.client.call('tuneStage', { asReference }, options));
    return binary;
  }

  /** The compilers use the very cores that are being timed. */
  private get onProcessor(): boolean {
    return this.context.plan.device.types.includes('cpu');
  }

  private async run<T>(measure: () => Promise<T>): Promise<T> {
    const { lock } = this.post;
    const verify = async () => {
      const began = performance.now();
      await this.client.call('tuneVerify', null, this.running);
      this.firstRunSeconds = (performance.now() - began) / 1000;
    };
    if (!this.onProcessor) return lock.take('exclusive', () => verify().then(measure));
    // PoCL does most of its compiling at the first launch.
    await lock.take('shared', verify);
    return lock.take('exclusive', measure);
  }
}
