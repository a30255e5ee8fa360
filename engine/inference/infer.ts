/**
 * A launch from a kernel's body. `footprint/` follows all work-items at once, in polynomials, and
 * `plan/` reads sizes and contents from that. `rehearsal/` then runs some work-items on plain
 * numbers, and where that goes wrong, other choices are tried.
 */
import { evaluate } from '../../shared/expression/compile';
import type { Inferred } from '../../shared/job/guess';
import { paramScope } from '../../shared/job/params';
import type { LaunchStep, Numeric } from '../../shared/job/schema';
import { fail } from '../../shared/problem';
import { effortSpent } from './algebra/effort';
import { derive, survey } from './plan/derive';
import type { Choices, Draft, Subject } from './plan/draft';
import { isUnbounded } from './plan/extents';
import { fit, WORK } from './plan/fit';
import { outerAccesses } from './plan/levels';
import { repairsFor } from './plan/repairs';
import type { Size } from './plan/size';
import { writeJob } from './plan/write';
import { rehearse } from './rehearsal/rehearse';
import type { Fault } from './rehearsal/stage';

const MOST_ATTEMPTS = 16;
const MOST_REHEARSED_STEPS = 5_000_000;
/** No repair is tried after the first figure. */
const EFFORT = { repairs: 3_000_000, most: 12_000_000 };

export interface BodyInference extends Inferred {
  /** What went wrong in the rehearsal of the best launch that was found. */
  readonly faults: readonly Fault[];
  readonly choices: Choices;
  /** The values of the integers that are no lengths, such as pitches and offsets, by their labels. */
  readonly spacings: ReadonlyMap<string, number>;
}

async function attempt(subject: Subject, choices: Choices) {
  const draft = await derive(subject, choices);
  const footprint = await fit(draft, WORK.rehearsal);
  const { stage, steps } = await rehearse(draft.launch, footprint, subject.pause);
  const all = [...stage.faults.values()].filter(({ certain }) => certain);
  const faults = all.filter(({ kind }) => kind !== 'repeat');
  const writes = outerAccesses(footprint).some(
    ({ mode, site }) => mode !== 'read' && stage.sites.has(site),
  );
  if (!writes && !footprint.partial) faults.push({ kind: 'idle', certain: true });
  return { draft, footprint, all, faults, steps, sites: footprint.sites };
}

/** Counts the effort between the pauses, and gives up where there has been too much. */
function metered(given: Subject) {
  let [spent, resumed] = [0, effortSpent()];
  async function pause() {
    spent += effortSpent() - resumed;
    if (spent > EFFORT.most)
      fail(
        'build',
        `The indices of ${given.kernel.name} are too intricate to follow, so its launch is guessed roughly.`,
      );
    await given.pause();
    resumed = effortSpent();
  }
  return { subject: { ...given, pause }, effort: () => spent };
}

export async function inferFromBody(given: Subject): Promise<BodyInference> {
  const { subject, effort } = metered(given);
  const { choices, locals } = await survey(subject);
  let best = await attempt(subject, choices);
  let [attempts, steps] = [1, best.steps];
  for (let improved = true; improved && best.faults.length;) {
    improved = false;
    const { draft, footprint, faults, sites } = best;
    for (const repair of repairsFor(faults[0]!, draft, footprint, locals)) {
      if (attempts++ >= MOST_ATTEMPTS || steps > MOST_REHEARSED_STEPS || effort() > EFFORT.repairs)
        break;
      const next = await attempt(subject, repair);
      steps += next.steps;
      // A launch in which the faulty code never runs is no cure.
      improved = next.faults.length < faults.length && next.sites >= sites;
      if (improved) best = next;
      if (improved) break;
    }
  }
  return finish(best.draft, best.all);
}

async function finish(
  draft: Draft,
  faults: readonly Fault[],
  kept?: readonly Size[],
): Promise<BodyInference> {
  const { device, pause } = draft.subject;
  const footprint = await fit(draft, device.simulator ? WORK.simulator : WORK.device);
  const rehearsed = isUnbounded(footprint)
    ? await rehearse(draft.launch, footprint, pause)
    : undefined;
  const spacing = draft.slots.filter(
    ({ definition, role, measures }) => definition && (role === 0 || !measures),
  );
  const spacings = new Map(spacing.map(({ label, now }) => [label, now.value!]));
  return {
    ...writeJob(draft, footprint, rehearsed?.stage, kept),
    faults,
    choices: draft.choices,
    spacings,
  };
}

/**
 * The same launch with room for the pitches and offsets that the user has made larger than their
 * guesses. Each becomes a param, which the shapes follow.
 */
export async function withRoomFor(
  subject: Subject,
  inferred: BodyInference,
  given: Readonly<Record<string, unknown>>,
  params: Readonly<Record<string, number>>,
): Promise<BodyInference> {
  const { job, choices, spacings } = inferred;
  const guessed = (job.steps[0] as LaunchStep).args as Record<string, Numeric>;
  const scope = paramScope({ params: { ...job.params, ...params } });
  const larger = Object.entries(given).filter(
    (entry): entry is [string, number] =>
      spacings.has(entry[0]) &&
      Number.isInteger(entry[1]) &&
      (entry[1] as number) > evaluate(guessed[entry[0]]!, scope),
  );
  if (!larger.length) return inferred;
  const reason = 'It repeats the value that the argument was given.';
  // The launch is worked out at the usual sizes, for which the user's pitch may be too small.
  const values = larger.map(
    ([name, value]) => [name, { is: Math.max(value, spacings.get(name)!), reason }] as const,
  );
  const draft = await derive(metered(subject).subject, {
    ...choices,
    values: { ...choices.values, ...Object.fromEntries(values) },
  });
  const kept = larger.map(([name]) => draft.slots.find(({ label }) => label === name)!);
  const roomy = await finish(draft, inferred.faults, kept);
  const own = Object.fromEntries(kept.map(({ name }, i) => [name, larger[i]![1]]));
  return { ...roomy, job: { ...roomy.job, params: { ...roomy.job.params, ...own } } };
}
