import { createHash } from 'node:crypto';
import type { Trial } from '../../../shared/tune/model';
import type { LoadedJob } from '../../pipeline';
import { unitsOf, type AssembledProgram } from '../../source/assemble';
import { hostPartsOf, wordsOf } from './knobs/followers';
import { Reading } from './knobs/reading';

const digest = (parts: unknown) =>
  createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 16);

/** The unit without those of the job's macros that make no difference to it. */
function essenceOf(unit: AssembledProgram): unknown {
  const reading = new Reading(unit);
  const uses = reading.uses();
  const heads = Object.keys(unit.spec.defines);
  const parts = unit.parts.filter((_, i) => i >= heads.length || uses(heads[i]!.split('(')[0]!));
  return [parts, reading.decisions, Object.keys(unit.source.headers)];
}

/**
 * The same for two candidates of a search only if they run the same code in the same way. The code
 * is the driver's `binary` where there is one, and otherwise what the preprocessor would leave.
 */
export function identityOf(candidate: LoadedJob, binary?: string): string {
  const parts = hostPartsOf(candidate.job);
  const words = wordsOf(parts);
  const params = Object.entries(candidate.params).filter(([name]) => words.has(name));
  return digest([binary ?? unitsOf(candidate).map(essenceOf), parts, params]);
}

/** Lets the first candidate of each identity be measured, and gives its trial to the others. */
export class Twins {
  /** Nothing comes of a trial that was cut short. */
  private readonly trials = new Map<string, Promise<Trial | undefined>>();

  constructor(earlier: readonly Trial[]) {
    for (const trial of earlier)
      for (const identity of trial.identities ?? [])
        if (!this.trials.has(identity)) this.trials.set(identity, Promise.resolve(trial));
  }

  /** For one candidate. It must be settled, however its trial ends. */
  claim() {
    let settle!: (trial?: Trial) => void;
    const own = new Promise<Trial | undefined>((resolve) => (settle = resolve));
    const identities: string[] = [];
    const twinOf = async (identity: string): Promise<Trial | undefined> => {
      if (!identities.includes(identity)) identities.push(identity);
      for (let first; (first = this.trials.get(identity)) && first !== own;) {
        const trial = await first;
        if (trial) return trial;
        if (this.trials.get(identity) === first) break;
      }
      this.trials.set(identity, own);
      return undefined;
    };
    return { identities, twinOf, settle };
  }
}
