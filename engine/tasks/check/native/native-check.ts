import {
  CHECK_TIME_FACTOR,
  NATIVE_CHECKS,
  QUICK_PASSES,
  type CheckProgress,
  type CheckRequest,
  type Workload,
} from '../../../../shared/check/model';
import { problemsOf, ProblemError, type Problem } from '../../../../shared/problem';
import { listOf } from '../../../../shared/text/quote';
import { DEFAULT_TIMEOUT_SECONDS } from '../../../../shared/task';
import type { Trace } from '../../../../shared/trace/model';
import type { Finding } from '../../../findings/model';
import { annotator, BUILD_TIMEOUT_SECONDS, type PreparedJob, type Task } from '../../../pipeline';
import { findingsOf } from '../../../probes/findings';
import type { Reports } from '../../../probes/layout';
import { probeJob, type ProbedJob } from '../../../probes/of-job';
import { firstBudget, nextBudget } from '../../../probes/safety/budget';
import type { Subject } from '../../../probes/subject';
import { Output } from '../../../supervisor/output';
import type * as Methods from '../worker/methods';
import { capLoops } from '../workload';
import { checkProbes, wantedBy } from './probes';
import type { Fault } from './probes/arithmetic-wording';
import { judgeReach, type Outputs } from './reach';
import type { ShadowPlan } from '../shadow';
import type { DeviceCheck, DeviceOutcome, DeviceProgress } from '../worker/on-device';

/** After this long, no more reruns begin to learn what reaches the outputs. */
const RERUN_MS = 30_000;

const ZEROS_ONLY_HERE =
  'Here it holds 0, since the job gives it no init. In an application a new buffer holds whatever its memory held before.';

interface Probed extends Pick<ProbedJob<unknown>, 'plan' | 'wordings'> {
  readonly prepared: PreparedJob;
  readonly shadow?: ShadowPlan;
  readonly faults: ReadonlyMap<number, Fault>;
}

/** One check of one job, on its own device. */
export class NativeCheck {
  readonly leftOut: string[] = [];
  workload: Workload | undefined;
  sampled = false;
  pieces: Trace[] = [];
  resultId: string | undefined;
  output = new Output();
  private probed!: Probed;
  private heard: Reports = { reports: [], launches: {} };
  private outcome: DeviceOutcome | undefined;
  private changes = new Map<number, (finding: Finding) => Finding>();
  private kernel: string | undefined;

  constructor(
    private readonly task: Task<CheckRequest>,
    private readonly onProgress: (progress: CheckProgress) => void,
  ) {}

  private get client() {
    return this.probed.prepared.worker.typed<typeof Methods>();
  }

  /** Builds the job's program with probes. */
  async prepare(prepared: PreparedJob): Promise<void> {
    const { task } = this;
    const { request, signal } = task;
    const make = (subject: Subject) => checkProbes(subject, prepared.device, request.only);
    const { plan, made, wordings, leftOut, unprobed } = await probeJob(task, prepared, make);
    const { races, unset } = wantedBy(request.only);
    const uses = Object.assign({}, ...made.map(({ memory }) => memory?.uses()));
    // What a kernel with no probes writes gets no mark.
    const shadow = races || unset ? { uses, races, unset: unset && !unprobed.length } : undefined;
    const faults = new Map(made.flatMap(({ arithmetic }) => [...(arithmetic?.faults ?? [])]));
    this.probed = { prepared, plan, wordings, shadow, faults };
    const building = {
      signal,
      activity: 'building the program with probes',
      timeout: BUILD_TIMEOUT_SECONDS,
    };
    await this.client.call('buildProbes', { device: prepared.device, plan }, building);
    const { workload, longLoops } = await this.client.call('sizeUp', prepared.job, building);
    this.workload = workload;
    this.leftOut.push(...leftOut);
    const omitted = NATIVE_CHECKS.filter(
      (name) => request.only && name !== 'bounds' && !request.only.includes(name),
    );
    if (omitted.length) this.leftOut.push(`Left out on request: ${listOf(omitted, 'and')}.`);
    if (!request.quick || !longLoops) return;
    this.sampled = true;
    this.leftOut.push(`Loops of the job ended after ${QUICK_PASSES} passes.`);
    const job = { ...prepared.job.job, steps: capLoops(prepared.job.job.steps, QUICK_PASSES) };
    this.probed = { ...this.probed, prepared: { ...prepared, job: { ...prepared.job, job } } };
  }

  async run(): Promise<void> {
    this.onProgress({ phase: 'running', workload: this.workload });
    try {
      const budget = await this.runToEnd();
      await this.judgeArithmetic(budget);
    } catch (error) {
      if (this.kernel && !this.outcome)
        this.leftOut.push(`The check ended in ${this.kernel}, before the job did.`);
      throw error instanceof ProblemError
        ? new ProblemError(problemsOf(error).map(explain))
        : error;
    } finally {
      const { problems, leftOut } = this.findings();
      this.task.problems.push(...problems, ...this.output.problems);
      this.leftOut.push(...leftOut);
    }
  }

  private findings() {
    return findingsOf(this.probed.wordings, this.heard, (finding, key) => {
      return this.changes.get(key)?.(finding) ?? this.withBuffer(finding);
    });
  }

  /** A read of a buffer that nothing has written is a mistake only if the job says nothing of it. */
  private withBuffer(finding: Finding): Finding | undefined {
    const { kind, buffer } = finding;
    if (kind !== 'uninitialized' || buffer === undefined) return finding;
    if (this.probed.prepared.job.job.buffers![buffer]!.upload === false) return finding;
    const job = [{ path: ['buffers', buffer, 'init'], value: { fill: 0 } }];
    const fixes = [{ title: `Zeros are intended: give ${buffer} an init of 0`, job }];
    // What no kernel writes is an input of zeros.
    if (!this.outcome?.written.includes(buffer)) return undefined;
    return { ...finding, doubt: ZEROS_ONLY_HERE, fixes };
  }

  /** Runs the job, with a larger budget of passes each time that one runs out quickly. */
  private async runToEnd(): Promise<number> {
    const { engine, request } = this.task;
    const { prepared, shadow, faults } = this.probed;
    let budget = request.passes ?? firstBudget(prepared.device);
    for (;;) {
      const annotate = annotator(prepared.job, prepared.build);
      [this.pieces, this.output] = [[], new Output()];
      const asked = {
        shadow,
        words: { budget },
        sumUpAfter: [...faults.keys()],
        kept: !!request.keep?.length,
      };
      const outcome = await this.call(asked, this.output, ({ events, reports, launching }) => {
        if (events) this.pieces.push(annotate(events));
        if (launching) this.onProgress({ phase: 'running', ...launching });
        this.kernel = launching?.kernel ?? this.kernel;
        if (!reports) return;
        this.heard = reports;
        const findings = this.findings().problems.filter(({ kind }) => kind !== 'timeout');
        if (findings.length) this.onProgress({ phase: 'running', findings });
      });
      const { abortedMs, warnings, leftOut, resultId } = (this.heard = outcome);
      const larger =
        !request.passes && nextBudget(prepared.device, budget, abortedMs, this.timeout);
      if (larger) {
        budget = larger;
        this.heard = { reports: [], launches: {} };
        continue;
      }
      [this.outcome, this.resultId] = [outcome, resultId];
      engine.results.add(resultId, prepared.worker);
      this.task.problems.push(...warnings);
      this.leftOut.push(...leftOut);
      if (outcome.abortedMs !== undefined)
        this.leftOut.push(`The check ended in ${this.kernel}, before the job did.`);
      return budget;
    }
  }

  private async judgeArithmetic(budget: number): Promise<void> {
    const { found } = this.findings();
    const faults = new Map([...this.probed.faults].filter(([key]) => found.has(key)));
    const { outputs } = this.outcome!;
    if (!outputs || [...found.values()].some(({ taints }) => taints)) return;
    this.onProgress({ phase: 'following' });
    const rerun = async (words: DeviceCheck['words']): Promise<Outputs> => {
      const output = new Output();
      const again = await this.call({ words: { budget, ...words }, sumUpAfter: 'always' }, output);
      return again.outputs && { ...again.outputs, printf: output.text('stdout') };
    };
    const until = performance.now() + RERUN_MS;
    const first = { ...outputs, printf: this.output.text('stdout') };
    this.changes = await judgeReach(faults, first, rerun, () => performance.now() < until);
  }

  private get timeout(): number {
    return this.task.request.timeout ?? DEFAULT_TIMEOUT_SECONDS * CHECK_TIME_FACTOR;
  }

  private call(
    asked: Pick<DeviceCheck, 'shadow' | 'words' | 'sumUpAfter' | 'kept'>,
    output: Output,
    onProgress?: (progress: DeviceProgress) => void,
  ) {
    const { prepared, plan } = this.probed;
    const activity = () => `checking ${this.kernel ?? 'the job'}`;
    const options = {
      signal: this.task.signal,
      timeout: this.timeout,
      output,
      onProgress,
      activity,
    };
    return this.client.call('checkOnDevice', { ...prepared.job, plan, ...asked }, options);
  }
}

/** With probes no index leads outside and no loop is endless, so the usual advice would mislead. */
function explain(cause: Problem): Problem {
  if (cause.kind === 'timeout')
    return {
      ...cause,
      hints: ['Probes make kernels slower. Try smaller sizes, or allow more time.'],
    };
  if (cause.kind !== 'crash') return cause;
  const hint =
    'The probes drop the bad accesses that they see. Look at what was left out, and for large private arrays. The simulator can give a second opinion.';
  return { ...cause, hints: [hint] };
}
