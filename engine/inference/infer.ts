/**
 * A launch from a kernel's body. `footprint/` follows all work-items at once, in polynomials, and
 * `plan/` reads sizes and contents from that. `rehearsal/` then runs some work-items on plain
 * numbers, and where that goes wrong, other choices are tried.
 */
import type { Inferred } from '../../shared/job/guess';
import { derive, survey } from './plan/derive';
import type { Choices, Subject } from './plan/draft';
import { isUnbounded } from './plan/extents';
import { fit, WORK } from './plan/fit';
import { repairsFor } from './plan/repairs';
import { writeJob } from './plan/write';
import { rehearse } from './rehearsal/rehearse';
import type { Fault } from './rehearsal/stage';

const MOST_ATTEMPTS = 16;
const MOST_REHEARSED_STEPS = 5_000_000;

export interface BodyInference extends Inferred {
  /** What went wrong in the rehearsal of the best launch that was found. */
  readonly faults: readonly Fault[];
}

async function attempt(subject: Subject, choices: Choices) {
  const draft = await derive(subject, choices);
  const footprint = await fit(draft, WORK.rehearsal);
  const { stage, steps } = await rehearse(draft.launch, footprint, subject.pause);
  const all = [...stage.faults.values()].filter(({ certain }) => certain);
  const faults = all.filter(({ kind }) => kind !== 'repeat');
  return { draft, footprint, all, faults, steps, sites: footprint.sites };
}

export async function inferFromBody(subject: Subject): Promise<BodyInference> {
  const { choices, locals } = await survey(subject);
  let best = await attempt(subject, choices);
  let [attempts, steps] = [1, best.steps];
  for (let improved = true; improved && best.faults.length;) {
    improved = false;
    const { draft, footprint, faults, sites } = best;
    for (const repair of repairsFor(faults[0]!, draft, footprint, locals)) {
      if (attempts++ >= MOST_ATTEMPTS || steps > MOST_REHEARSED_STEPS) break;
      const next = await attempt(subject, repair);
      steps += next.steps;
      // A launch in which the faulty code never runs is no cure.
      improved = next.faults.length < faults.length && next.sites >= sites;
      if (improved) best = next;
      if (improved) break;
    }
  }
  const { draft, all: faults } = best;
  const footprint = await fit(draft, subject.device.simulator ? WORK.simulator : WORK.device);
  const rehearsed = isUnbounded(footprint)
    ? await rehearse(draft.launch, footprint, subject.pause)
    : undefined;
  return { ...writeJob(draft, footprint, rehearsed?.stage), faults };
}
