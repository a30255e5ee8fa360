import { setImmediate } from 'node:timers/promises';
import type { Timing } from '../../../shared/bench/model';
import { asWarning, ProblemError, type Problem } from '../../../shared/problem';
import { median } from '../../../shared/statistics/summary';
import { driftOf } from '../../../shared/statistics/verdict';
import {
  PATIENCE,
  sameConfiguration,
  type Configuration,
  type Ending,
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
import type { Timed, TrialRunner, TrialResult } from './trial-runner';
import { Twins } from './twins';

const NO_REFERENCE =
  'With no "expect", candidates are held to what the job gives as it stands, so it must run first.';

export interface SearchRecords {
  readonly ranking: Ranking;
  /** Of the trials that were saved, those that have left the space too. */
  readonly lastNumber: number;
  save(entry: JournalEntry): void;
}

interface Candidate {
  readonly order: number;
  readonly number: number;
  readonly point: Point;
  readonly params: Configuration;
}

function finalistOf(params: Configuration, timing: Timing): Finalist {
  const { medianNs, samples, intervalNs, quartilesNs } = timing;
  const spread = (quartilesNs[1] - quartilesNs[0]) / Math.max(1, medianNs);
  return { params, medianNs, lowNs: intervalNs[0], highNs: intervalNs[1], samples, spread };
}

/** All that a trial found, apart from which trial it is. */
type Findings = Omit<Trial, 'number' | 'params' | 'atMs'>;

/** One sitting of a search: the job as it stands, the trials, then the finalists. */
export class Search {
  /** Why the job as it stands is not correct. */
  baselineProblem: Problem | undefined;
  ended: Ending | undefined;
  private readonly twins: Twins;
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
    this.twins = new Twins(results);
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
      await this.pool.ready();
      this.budget.begin();
      this.report('searching');
      const own = this.drawOwn();
      await this.pool.work(
        () => this.draw(),
        (runner, candidate) => this.try(runner, candidate),
        (runner) => this.lead(runner, own),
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

  /** The other runners start meanwhile, and must leave the job's own program to its own trial. */
  private async lead(runner: TrialRunner, own?: Candidate): Promise<void> {
    const claim = this.twins.claim();
    try {
      const identity = own && this.plan.identityOf(own.params);
      if (identity) await claim.twinOf(identity);
      await this.measureBaseline(runner, own);
      // A long measurement is warmer than a short one, and would put it ahead of its rivals.
      if (own && !this.baselineProblem) await this.try(runner, own, claim);
    } finally {
      claim.settle();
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
      return own && void this.record(own, this.findingsOf(result));
    }
    this.setBaseline(result);
    const patience = Math.max(PATIENCE.seconds, Math.ceil(PATIENCE.times * runner.firstRunSeconds));
    this.pool.context.timeout = this.task.request.timeout ?? patience;
  }

  private setBaseline({ measured, binary }: { measured: Timing; binary?: string }): void {
    const { medianNs: baselineNs, intervalNs } = (this.baseline = measured);
    const identities = [...new Set([undefined, binary])].map((code) =>
      this.plan.identityOf(undefined, code)!,
    );
    const entry = { baselineNs, intervalNs, params: this.plan.current, identities };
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
    const { past, budget } = this;
    const { exact, valid } = this.plan.summary;
    if (exact && past.count >= valid) this.ended = 'complete';
    else if (past.count >= budget.trials) this.ended = 'trials';
    // However short the time, one result is better than none.
    else if (budget.overdue && past.count > 0) this.ended = 'seconds';
    const point = this.ended ? undefined : this.propose();
    if (!point) this.ended ??= 'scarce';
    return point && this.begin(point);
  }

  private begin(point: Point): Candidate {
    const order = this.past.count;
    const number = this.records.lastNumber + 1 + order - this.records.ranking.resumed;
    this.past.take(point);
    return { order, number, point, params: this.plan.space.configuration(point) };
  }

  /** Measures a candidate, unless its source or its binary shows it to be one that is known. */
  private async try(
    runner: TrialRunner,
    candidate: Candidate,
    claim = this.twins.claim(),
  ): Promise<void> {
    const { params } = candidate;
    const { identities, twinOf, settle } = claim;
    let twin: Trial | undefined;
    const isKnown = async (binary?: string) => {
      const identity = this.plan.identityOf(params, binary);
      return !!(twin = identity === undefined ? undefined : await twinOf(identity));
    };
    try {
      // A long row of twins must not keep Stop waiting.
      const result = (await isKnown())
        ? await setImmediate(undefined)
        : await runner.time(params, () => this.bestNs, isKnown);
      const findings = twin
        ? {
            ...twin,
            sameAs: twin.sameAs ?? twin.number,
            identities: [...new Set([...identities, ...twin.identities!])],
            buildMs: result?.buildMs && Math.round(result.buildMs),
          }
        : { ...this.findingsOf(result as TrialResult<Timed>), identities };
      settle(this.record(candidate, findings));
      this.pool.countTrial(runner);
    } finally {
      settle();
    }
  }

  private findingsOf(result: TrialResult<Timed>): Findings {
    const found =
      result.outcome === 'ok'
        ? { medianNs: median(result.measured.timesNs), ...result.measured }
        : { problem: this.task.locate(result.problem) };
    return {
      outcome: result.outcome,
      ...found,
      buildMs: result.buildMs && Math.round(result.buildMs),
    };
  }

  private record({ order, number, point, params }: Candidate, findings: Findings): Trial {
    const { ranking } = this.records;
    const atMs = Math.round(this.earlierMs + this.budget.elapsedMs);
    const trial = this.saveTrial(
      Object.assign({ number, params }, findings, { number, params, atMs }),
    );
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
    return trial;
  }

  private saveTrial(trial: Trial): Trial {
    this.records.save({ trial, timeout: this.pool.context.timeout });
    return trial;
  }

  private async measureFinalists(): Promise<void> {
    const { ranking } = this.records;
    const { current, device } = this.plan;
    const finalists: Finalist[] = [];
    const measure = async (runner: TrialRunner, trial: Trial) => {
      const { params } = trial;
      const result = await runner.bench(params);
      if (result.outcome !== 'ok') {
        const failure = { ...this.findingsOf(result), medianNs: undefined, timesNs: undefined };
        return ranking.amend(trial, (each) => this.saveTrial({ ...each, ...failure }));
      }
      finalists.push(finalistOf(params, result.measured));
      if (sameConfiguration(params, current)) this.setBaseline(result);
    };
    [ranking.finalists, ranking.turns] = [[], undefined];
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
    await this.measureInTurns();
    this.records.save({ finalists, turns: ranking.turns });
  }

  /** The least of many times is partly luck, and the load may have changed since the job's own. */
  private async measureInTurns(): Promise<void> {
    const { ranking } = this.records;
    const waiting = this.baseline && ranking.challenger ? [ranking.challenger] : [];
    await this.pool.work(
      () => waiting.shift(),
      async (runner, { params }) => {
        const result = await runner.inTurns(params);
        if (result.outcome === 'ok') {
          ranking.turns = { params, against: this.plan.current, ...result.measured };
        } else {
          const message = `The winner and the job as it stands could not be measured in turns. ${result.problem.message}`;
          this.task.problems.push(asWarning({ ...result.problem, message }));
        }
      },
    );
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
