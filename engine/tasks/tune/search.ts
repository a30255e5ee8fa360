import type { Timing } from '../../../shared/bench/model';
import { ProblemError, type Problem } from '../../../shared/problem';
import { median } from '../../../shared/statistics/summary';
import { driftOf } from '../../../shared/statistics/verdict';
import {
  PATIENCE,
  sameConfiguration,
  type Configuration,
  type Finalist,
  type Trial,
  type TuneProgress,
  type TuneRequest,
} from '../../../shared/tune/model';
import type { Task } from '../../pipeline';
import { Budget } from './budget';
import { spoilsEveryBuild } from './broken-source';
import type { JournalEntry } from './journal';
import type { Plan } from './plan';
import { RunnerPool } from './pool';
import type { Ranking } from './ranking';
import { Random } from './space/random';
import type { Point } from './space/space';
import { SEARCHES } from './space/strategies';
import { Observations } from './space/strategy';
import type { TrialRunner, TrialResult } from './trial-runner';

const NO_REFERENCE =
  'With no "expect", candidates are held to what the job gives as it stands, so it must run first.';

export interface SearchRecords {
  readonly ranking: Ranking;
  save(entry: JournalEntry): void;
}

interface Candidate {
  readonly order: number;
  readonly point: Point;
  readonly params: Configuration;
}

function finalistOf(params: Configuration, { medianNs, samples, intervalNs }: Timing): Finalist {
  return { params, medianNs, lowNs: intervalNs[0], highNs: intervalNs[1], samples };
}

/** One sitting of a search: the job as it stands, the trials, then the finalists. */
export class Search {
  /** Why the job as it stands is not correct. */
  baselineProblem: Problem | undefined;
  private readonly pool: RunnerPool;
  private readonly budget: Budget;
  private readonly past = new Observations();
  private readonly propose: () => Point | undefined;
  /** Trials that ended before an earlier one, by their order. */
  private readonly early = new Map<number, Trial>();
  private readonly earlierMs: number;
  private bestNs: number | undefined;
  private baseline: Timing | undefined;
  private sent = 0;

  constructor(
    private readonly task: Task<TuneRequest>,
    private readonly plan: Plan,
    private readonly records: SearchRecords,
    private readonly onProgress?: (progress: TuneProgress) => void,
  ) {
    const { request } = task;
    const { results, best } = records.ranking;
    for (const { params, medianNs } of results) this.past.learn(plan.space.find(params)!, medianNs);
    this.earlierMs = results.reduce((latest, { atMs }) => Math.max(latest, atMs), 0);
    this.bestNs = best?.medianNs;
    const { strategy = 'guided', seed = 0 } = request;
    this.propose = SEARCHES[strategy](plan.space, this.past, new Random(seed));
    this.budget = new Budget(request, plan.summary);
    this.pool = new RunnerPool(task, plan);
  }

  get timeSource() {
    return this.pool.context.timeSource;
  }

  get shares() {
    return this.pool.shares;
  }

  async run(): Promise<void> {
    try {
      this.report('searching');
      const own = this.drawOwn();
      await this.pool.work(
        () => this.draw(),
        (runner, candidate) => this.try(runner, candidate),
        (runner) => this.measureBaseline(runner, own),
      );
      this.report('finalists');
      await this.pool.onOneDevice(async (moved) => {
        const again = (runner: TrialRunner) => this.measureBaseline(runner);
        if (moved && this.baseline) await this.pool.work<never>(() => undefined, again, again);
        await this.measureFinalists();
      });
    } finally {
      this.pool.end();
      for (const [, trial] of [...this.early].sort(([a], [b]) => a - b))
        this.records.ranking.add(trial);
    }
  }

  private async measureBaseline(runner: TrialRunner, own?: Candidate): Promise<void> {
    const result = await runner.bench();
    if (result.outcome !== 'ok') {
      // With an `expect`, the job's own values may just not suit this device.
      const hopeless = !this.plan.expects || result.problem.kind === 'input';
      if (hopeless) {
        const { kind, hints: own = [] } = result.problem;
        const hints = ['input', 'mismatch'].includes(kind) ? own : [...own, NO_REFERENCE];
        throw new ProblemError([{ ...result.problem, hints }]);
      }
      if (await spoilsEveryBuild(this.task, this.plan, result.problem))
        throw new ProblemError([result.problem]);
      this.baselineProblem = result.problem;
      if (own) this.pool.countTrial(runner);
      return own && this.record(own, result);
    }
    this.setBaseline(result.measured);
    const patience = Math.max(PATIENCE.seconds, Math.ceil(PATIENCE.times * runner.firstRunSeconds));
    this.pool.context.timeout = this.task.request.timeout ?? patience;
    // A long measurement is warmer than a short one, and would put it ahead of its rivals.
    if (own) await this.try(runner, own);
  }

  private setBaseline(timing: Timing): void {
    const { medianNs: baselineNs, intervalNs } = (this.baseline = timing);
    const entry = { baselineNs, intervalNs, params: this.plan.current };
    this.records.ranking.setBaseline(entry);
    this.records.save(entry);
  }

  /** The job's own configuration is the first trial, if it is in the space. */
  private drawOwn(): Candidate | undefined {
    const { current, space } = this.plan;
    const point = current && space.find(current);
    const due = point && this.past.untried(point) && this.past.count < this.budget.trials;
    return due ? this.begin(point) : undefined;
  }

  private draw(): Candidate | undefined {
    // However short the time, one result is better than none.
    const spent =
      this.past.count >= this.budget.trials || (this.budget.overdue && this.past.count > 0);
    const point = spent ? undefined : this.propose();
    return point && this.begin(point);
  }

  private begin(point: Point): Candidate {
    const order = this.past.count;
    this.past.take(point);
    return { order, point, params: this.plan.space.configuration(point) };
  }

  private async try(runner: TrialRunner, candidate: Candidate): Promise<void> {
    this.record(candidate, await runner.time(candidate.params, () => this.bestNs));
    this.pool.countTrial(runner);
  }

  private record({ order, point, params }: Candidate, result: TrialResult<number[]>): void {
    const { ranking } = this.records;
    const atMs = Math.round(this.earlierMs + this.budget.elapsedMs);
    const trial = this.saveTrial(params, result, atMs);
    this.past.learn(point, trial.medianNs);
    if (trial.medianNs !== undefined)
      this.bestNs = Math.min(this.bestNs ?? Infinity, trial.medianNs);
    this.budget.trialEnded();

    // Keeping the order makes a seed give the same list, however the workers raced.
    this.early.set(order, trial);
    for (let next; (next = this.early.get(ranking.results.length));) {
      this.early.delete(ranking.results.length);
      ranking.add(next);
    }
    this.report('searching');
  }

  private saveTrial(params: Configuration, result: TrialResult<number[]>, atMs: number): Trial {
    const { outcome } = result;
    const found =
      result.outcome === 'ok'
        ? { medianNs: median(result.measured), timesNs: result.measured }
        : { problem: this.task.locate(result.problem) };
    const buildMs = result.buildMs && Math.round(result.buildMs);
    const trial = { params, outcome, ...found, buildMs, atMs };
    this.records.save({ trial, timeout: this.pool.context.timeout });
    return trial;
  }

  private async measureFinalists(): Promise<void> {
    const { ranking } = this.records;
    const { current, device } = this.plan;
    const finalists: Finalist[] = [];
    const measure = async (runner: TrialRunner, { params, atMs }: Trial) => {
      const result = await runner.bench(params);
      if (result.outcome !== 'ok') return ranking.amend(this.saveTrial(params, result, atMs));
      finalists.push(finalistOf(params, result.measured));
      if (sameConfiguration(params, current)) this.setBaseline(result.measured);
    };
    ranking.finalists = [];
    for (let round; (round = ranking.contenders(finalists, driftOf(device))).length;) {
      const waiting = round;
      await this.pool.work(() => waiting.shift(), measure);
    }
    // The job as it stands was measured at length too, and may be in no trial, or an unlucky one.
    const own = current && this.baseline && finalistOf(current, this.baseline);
    const absent = own && !finalists.some(({ params }) => sameConfiguration(params, current));
    if (absent && finalists.some(({ medianNs }) => own.medianNs <= medianNs))
      finalists.unshift(own);
    ranking.finalists = finalists.sort((a, b) => a.medianNs - b.medianNs);
    this.records.save({ finalists });
  }

  private report(phase: TuneProgress['phase']): void {
    const { results, best, finalists } = this.records.ranking;
    const trials = results.slice(this.sent);
    const done = (this.sent = results.length) + this.early.size;
    const outlook = phase === 'searching' ? this.budget.outlook(done) : { total: done };
    this.onProgress?.({
      phase,
      space: this.plan.summary,
      devices: this.pool.devices,
      trials,
      done,
      best,
      finalists,
      ...outlook,
    });
  }
}
