import type { Drift } from '../../../shared/statistics/verdict';
import {
  editsFor,
  formatConfiguration,
  sameConfiguration,
  type Best,
  type Configuration,
  type Finalist,
  type Targets,
  type Trial,
} from '../../../shared/tune/model';
import { trialsIn, type BaselineEntry, type JournalEntry } from './journal';

const FINALISTS = { first: 5, most: 10, within: 1.2 };

/** The results of a search so far, and who leads. */
export class Ranking {
  readonly results: Trial[];
  readonly resumed: number;
  /** They stand only until another trial is added. */
  finalists: readonly Finalist[] = [];
  baselineNs: number | undefined;
  baselineIntervalNs: readonly [number, number] | undefined;
  private leader: Trial | undefined;

  constructor(
    private readonly targets: Targets,
    entries: readonly JournalEntry[],
    private readonly current?: Configuration,
  ) {
    this.results = trialsIn(entries);
    this.resumed = this.results.length;
    this.leader = this.ranked()[0];
    for (const entry of entries) {
      if ('baselineNs' in entry) this.setBaseline(entry);
      else this.finalists = 'finalists' in entry ? entry.finalists : [];
    }
  }

  get best(): Best | undefined {
    const winner = this.finalists[0] ?? this.leader;
    if (!winner) return undefined;
    const { current, baselineNs = Infinity } = this;
    const beaten =
      current && baselineNs <= winner.medianNs! && !sameConfiguration(winner.params, current);
    const { params, medianNs } = beaten ? { params: current, medianNs: baselineNs } : winner;
    return { params, medianNs: medianNs!, edits: editsFor(this.targets, params) };
  }

  setBaseline({ baselineNs, intervalNs }: BaselineEntry): void {
    [this.baselineNs, this.baselineIntervalNs] = [baselineNs, intervalNs];
  }

  add(trial: Trial): void {
    // Trials are added in the order in which they began, and a later one may have ended first.
    this.results.push({ ...trial, atMs: Math.max(trial.atMs, this.results.at(-1)?.atMs ?? 0) });
    this.finalists = [];
    if ((trial.medianNs ?? Infinity) < (this.leader?.medianNs ?? Infinity)) this.leader = trial;
  }

  /** For a candidate that passed once and has now failed. */
  amend(trial: Trial): void {
    const name = formatConfiguration(trial.params);
    this.results[this.results.findIndex(({ params }) => formatConfiguration(params) === name)] =
      trial;
    this.leader = this.ranked()[0];
  }

  /**
   * Who to measure at length next. At first, those that noise alone could have kept from first
   * place. Then, if the finalists turned out to have been lucky, those that they no longer beat.
   */
  contenders(finalists: readonly Finalist[], drift?: Drift): Trial[] {
    const measured = new Set(finalists.map(({ params }) => formatConfiguration(params)));
    const others = this.ranked().filter(({ params }) => !measured.has(formatConfiguration(params)));
    const [most, bar] = finalists.length
      ? [FINALISTS.most - finalists.length, Math.min(...finalists.map(({ medianNs }) => medianNs))]
      : [FINALISTS.first, FINALISTS.within * (others[0]?.medianNs ?? 0) + (drift?.ns ?? 0)];
    return others.slice(0, most).filter(({ medianNs }) => medianNs! <= bar);
  }

  private ranked(): Trial[] {
    return this.results
      .filter(({ outcome }) => outcome === 'ok')
      .sort((a, b) => a.medianNs! - b.medianNs!);
  }
}
