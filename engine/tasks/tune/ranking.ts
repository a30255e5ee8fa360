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
  type Turns,
} from '../../../shared/tune/model';
import { gains } from '../../../shared/tune/verdict';
import { trialsIn, type BaselineEntry, type JournalEntry } from './journal';

const FINALISTS = { first: 5, most: 10, within: 1.2, challengerWithin: 3 };

const areTwins = (a: Pick<Trial, 'identities'>, b: Pick<Trial, 'identities'>) =>
  !!a.identities?.some((identity) => b.identities?.includes(identity));

/** The results of a search so far, and who leads. */
export class Ranking {
  readonly results: Trial[] = [];
  readonly resumed: number;
  /** They and the turns stand only until another trial is added. */
  finalists: readonly Finalist[] = [];
  turns: Turns | undefined;
  private baseline: BaselineEntry | undefined;
  private leader: Trial | undefined;

  constructor(
    private readonly targets: Targets,
    entries: readonly JournalEntry[],
    private readonly current?: Configuration,
  ) {
    for (const trial of trialsIn(entries)) this.add(trial);
    this.resumed = this.results.length;
    for (const entry of entries) {
      if ('baselineNs' in entry) this.setBaseline(entry);
      else if ('finalists' in entry) ({ finalists: this.finalists, turns: this.turns } = entry);
      else [this.finalists, this.turns] = [[], undefined];
    }
  }

  get baselineNs(): number | undefined {
    return this.baseline?.baselineNs;
  }

  get baselineIntervalNs() {
    return this.baseline?.intervalNs;
  }

  /** The fastest finalist that is not the job as it stands. */
  get challenger(): Finalist | undefined {
    return this.finalists.find(({ params }) => !sameConfiguration(params, this.current));
  }

  get best(): Best | undefined {
    const { current, baselineNs, turns, leader } = this;
    const winner = (turns && this.challenger) ?? this.finalists[0] ?? leader;
    if (!winner) return undefined;
    const stands =
      current && baselineNs !== undefined && !sameConfiguration(winner.params, current);
    // Times that were taken apart count only until the two have been measured in turns.
    const beaten = turns
      ? !gains(turns)
      : baselineNs! <= winner.medianNs! || (winner === leader && this.isOwnProgram(leader));
    const { params, medianNs } =
      stands && beaten ? { params: current, medianNs: baselineNs } : winner;
    return { params, medianNs: medianNs!, edits: editsFor(this.targets, params) };
  }

  setBaseline(entry: BaselineEntry): void {
    this.baseline = entry;
  }

  add(trial: Trial): void {
    // Trials are added in the order in which they began, and a later one may have ended first.
    this.results.push({ ...trial, atMs: Math.max(trial.atMs, this.results.at(-1)?.atMs ?? 0) });
    [this.finalists, this.turns] = [[], undefined];
    if ((trial.medianNs ?? Infinity) < (this.leader?.medianNs ?? Infinity)) this.leader = trial;
  }

  /** For a candidate that passed once and has now failed, with its twins. `change` gives their trials. */
  amend(failed: Trial, change: (trial: Trial) => Trial): void {
    this.results.forEach((trial, i) => {
      const isIt = sameConfiguration(trial.params, failed.params);
      if (isIt || areTwins(trial, failed)) this.results[i] = change(trial);
    });
    this.leader = this.ranked()[0];
  }

  /**
   * Who to measure at length next. At first, those that noise alone could have kept from first
   * place. Then, if the finalists turned out to have been lucky, those that they no longer beat.
   */
  contenders(finalists: readonly Finalist[], drift?: Drift): Trial[] {
    const measured = new Set(finalists.map(({ params }) => formatConfiguration(params)));
    const others = this.ranked().filter(({ params }) => !measured.has(formatConfiguration(params)));
    // A moment of load on its few runs must not keep the runner-up from meeting the job in turns.
    if (finalists.length === 1 && sameConfiguration(finalists[0]!.params, this.current)) {
      const reach = FINALISTS.challengerWithin * finalists[0]!.medianNs;
      return others.slice(0, 1).filter(({ medianNs }) => medianNs! <= reach);
    }
    const [most, bar] = finalists.length
      ? [FINALISTS.most - finalists.length, Math.min(...finalists.map(({ medianNs }) => medianNs))]
      : [FINALISTS.first, FINALISTS.within * (others[0]?.medianNs ?? 0) + (drift?.ns ?? 0)];
    return others.slice(0, most).filter(({ medianNs }) => medianNs! <= bar);
  }

  private isOwnProgram(trial: Trial): boolean {
    return !!this.baseline && areTwins(trial, this.baseline);
  }

  /** The correct trials, the fastest first, with one for each program. */
  private ranked(): Trial[] {
    const seen = new Set<string>();
    return this.results
      .filter(({ outcome }) => outcome === 'ok')
      .sort((a, b) => a.medianNs! - b.medianNs!)
      .filter((trial) => {
        const { identities = [], params } = trial;
        if (this.isOwnProgram(trial) && this.current)
          return sameConfiguration(params, this.current);
        const isFirst = !identities.some((identity) => seen.has(identity));
        for (const identity of identities) seen.add(identity);
        return isFirst;
      });
  }
}
