import { isDeepStrictEqual } from 'node:util';
import { ProblemError, type Problem } from '../../../shared/problem';
import { median } from '../../../shared/statistics/summary';
import type { TaskContext } from '../../../shared/task';
import {
  PATIENCE,
  type Configuration,
  type Finalist,
  type Trial,
  type TuneProgress,
  type TuneRequest,
} from '../../../shared/tune/model';
import type { Engine } from '../../pipeline/engine';
import { Budget } from './budget';
import type { Entry } from './journal';
import type { Plan } from './plan';
import { Crew } from './pool';
import type { Standings } from './ranking';
import { Random } from './space/random';
import type { Point } from './space/space';
import { SEARCHES } from './space/strategies';
import { Experience } from './space/strategy';
import type { Lane, Result } from './trial-runner';

const NO_STANDARD =
  'With no "expect", candidates are held to what the job gives as it stands, so it must run first.';

export interface Records {
  readonly standings: Standings;
  save(entry: Entry): void;
  /** Gives a problem its line in the job. */
  locate(problem: Problem): Problem;
}

interface Candidate {
  readonly order: number;
  readonly point: Point;
  readonly params: Configuration;
}

/** One sitting of a search: the job as it stands, the trials, then the finalists. */
export class Search {
  /** Why the job as it stands is not correct. */
  baselineProblem: Problem | undefined;
  private readonly crew: Crew;
  private readonly budget: Budget;
  private readonly past = new Experience();
  private readonly propose: () => Point | undefined;
  /** Trials that ended before an earlier one, by their order. */
  private readonly early = new Map<number, Trial>();
  private readonly earlierMs: number;
  private bestNs: number | undefined;
  private sent = 0;

  constructor(
    engine: Engine,
    private readonly plan: Plan,
    private readonly request: TuneRequest,
    private readonly records: Records,
    private readonly context: TaskContext<TuneProgress>,
  ) {
    const { results, best } = records.standings;
    for (const { params, medianNs } of results) this.past.learn(plan.space.find(params)!, medianNs);
    this.earlierMs = results.reduce((latest, { atMs }) => Math.max(latest, atMs), 0);
    this.bestNs = best?.medianNs;
    this.propose = SEARCHES[request.strategy ?? 'guided'](
      plan.space,
      this.past,
      new Random(request.seed ?? 0),
    );
    this.budget = new Budget(request, plan.summary);
    this.crew = new Crew(engine, plan, request, context.signal);
  }

  async run(): Promise<void> {
    try {
      this.report('searching');
      const own = this.drawOwn();
      await this.crew.work(
        () => this.draw(),
        (lane, candidate) => this.try(lane, candidate),
        (lane) => this.measureBaseline(lane, own),
      );
      this.report('finalists');
      await this.measureFinalists();
    } finally {
      this.crew.end();
      for (const [, trial] of [...this.early].sort(([a], [b]) => a - b))
        this.records.standings.add(trial);
    }
  }

  private async measureBaseline(lane: Lane, own?: Candidate): Promise<void> {
    const result = await lane.bench();
    if (result.outcome !== 'ok') {
      // With an `expect`, the job's own values may just not suit this device.
      const hopeless = !this.plan.expects || result.problem.kind === 'input';
      if (hopeless) {
        const { kind, hints: own = [] } = result.problem;
        const hints = ['input', 'mismatch'].includes(kind) ? own : [...own, NO_STANDARD];
        throw new ProblemError([{ ...result.problem, hints }]);
      }
      this.baselineProblem = result.problem;
      return own && this.record(own, result);
    }
    this.setBaseline(result.measured.medianNs);
    const patience = Math.max(PATIENCE.seconds, Math.ceil(PATIENCE.times * lane.firstRunSeconds));
    this.crew.setting.timeout = this.request.timeout ?? patience;
    // A long measurement is warmer than a short one, and would put it ahead of its rivals.
    if (own) await this.try(lane, own);
  }

  private setBaseline(baselineNs: number): void {
    this.records.standings.baselineNs = baselineNs;
    this.records.save({ baselineNs, params: this.plan.current });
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

  private async try(lane: Lane, candidate: Candidate): Promise<void> {
    this.record(candidate, await lane.time(candidate.params, () => this.bestNs));
  }

  private record({ order, point, params }: Candidate, result: Result<number[]>): void {
    const { standings } = this.records;
    const trial = this.saveTrial(
      params,
      result,
      Math.round(this.earlierMs + this.budget.elapsedMs),
    );
    this.past.learn(point, trial.medianNs);
    if (trial.medianNs !== undefined)
      this.bestNs = Math.min(this.bestNs ?? Infinity, trial.medianNs);
    this.budget.trialEnded();

    // Keeping the order makes a seed give the same list, however the workers raced.
    this.early.set(order, trial);
    for (let next; (next = this.early.get(standings.results.length));) {
      this.early.delete(standings.results.length);
      standings.add(next);
    }
    this.report('searching');
  }

  private saveTrial(params: Configuration, result: Result<number[]>, atMs: number): Trial {
    const { outcome } = result;
    const found =
      result.outcome === 'ok'
        ? { medianNs: median(result.measured), timesNs: result.measured }
        : { problem: this.records.locate(result.problem) };
    const trial = {
      params,
      outcome,
      ...found,
      buildMs: result.buildMs && Math.round(result.buildMs),
      atMs,
    };
    this.records.save({ trial, timeout: this.crew.setting.timeout });
    return trial;
  }

  private async measureFinalists(): Promise<void> {
    const { standings } = this.records;
    const finalists: Finalist[] = [];
    const measure = async (lane: Lane, { params, atMs }: Trial) => {
      const result = await lane.bench(params);
      if (result.outcome !== 'ok') return standings.amend(this.saveTrial(params, result, atMs));
      const { medianNs, samples, intervalNs } = result.measured;
      finalists.push({ params, medianNs, lowNs: intervalNs[0], highNs: intervalNs[1], samples });
      if (isDeepStrictEqual(params, this.plan.current)) this.setBaseline(medianNs);
    };
    standings.finalists = [];
    for (let round; (round = standings.contenders(finalists)).length;) {
      const waiting = round;
      await this.crew.work(() => waiting.shift(), measure);
    }
    standings.finalists = finalists.sort((a, b) => a.medianNs - b.medianNs);
    this.records.save({ finalists });
  }

  private report(phase: TuneProgress['phase']): void {
    const { results, best } = this.records.standings;
    const trials = results.slice(this.sent);
    const done = (this.sent = results.length) + this.early.size;
    const outlook = phase === 'searching' ? this.budget.outlook(done) : { total: done };
    this.context.onProgress?.({ phase, space: this.plan.summary, trials, done, best, ...outlook });
  }
}
