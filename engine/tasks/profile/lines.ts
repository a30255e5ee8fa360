import type { LineProfile } from '../../../shared/profile/model';
import type { Fact } from './facts';

/** One step's part in a run of the job. */
export interface StepLines {
  readonly facts: readonly Fact[];
  readonly launches: number;
  readonly heat: ReadonlyMap<Fact, number>;
  /** How long all its launches take. */
  readonly ns: number;
}

const sum = <T>(items: readonly T[], of: (item: T) => number) =>
  items.reduce((total, item) => total + of(item), 0);

/** Scaling a sample up leaves noise in the last digits. */
const rounded = (share: number) => Number(share.toFixed(9));

function byLine(facts: readonly Fact[]): Fact[][] {
  const lines = new Map<string, Fact[]>();
  for (const fact of facts) {
    const key = `${fact.line} ${fact.file}`;
    (lines.get(key) ?? lines.set(key, []).get(key)!).push(fact);
  }
  return [...lines.values()];
}

/** Each line's sums over all the steps, in the order of the files and their lines. */
export function linesOf(steps: readonly StepLines[], lanes: number): LineProfile[] {
  const allNs = sum(steps, ({ ns }) => ns) || 1;
  const stepOf = new Map(steps.flatMap((step) => step.facts.map((fact) => [fact, step] as const)));
  const lines = byLine([...stepOf.keys()].filter(({ file }) => file)).map((facts) => {
    const total = (some: readonly Fact[], key: keyof Omit<Fact['tally'], 'region' | 'stride'>) =>
      sum(some, (fact) => fact.tally[key] * stepOf.get(fact)!.launches);
    const statements = facts.filter(({ isStatement }) => isStatement);
    const runs = statements.length ? statements : facts;
    const passesIn = (step: StepLines) =>
      runs.reduce(
        (most, fact) => Math.max(most, stepOf.get(fact) === step ? fact.tally.executions : 0),
        0,
      );
    return {
      file: facts[0]!.file,
      line: facts[0]!.line,
      executions: Math.round(sum(steps, (step) => step.launches * passesIn(step))),
      activeLanes: rounded(total(runs, 'executions') / (lanes * total(runs, 'requests')) || 0),
      sectors: Math.round(total(facts, 'sectors')),
      idealSectors: Math.round(total(facts, 'idealSectors')),
      bankConflicts: Math.round(total(facts, 'conflicts')),
      heat:
        sum(facts, (fact) => (stepOf.get(fact)!.heat.get(fact) ?? 0) * stepOf.get(fact)!.ns) /
        allNs,
    };
  });
  return lines.sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line);
}
