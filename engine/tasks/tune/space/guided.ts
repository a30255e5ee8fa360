import { fitForest } from './forest';
import type { Random } from './random';
import type { Point, Space } from './space';
import type { Observation, Observations, Strategy } from './strategy';

/** Results that the model needs before it knows better than chance. */
const FIRST_RESULTS = 8;
/** One choice in this many ignores the model, which may be sure and wrong. */
const EXPLORE_EVERY = 10;
/** The model learns from this many of the best results and as many of the rest, so it stays quick. */
const EXAMPLES = 150;
/**
 * Many devices can end trials faster than a model is fitted. So a model makes one choice for each
 * this many results that it knows, up to the number of trials under way.
 */
const RESULTS_A_USE = 40;
const CANDIDATES = { anywhere: 300, nearby: 500, leaders: 5 };
/** How much a candidate's uncertainty counts in its favour. */
const OPTIMISM = 1;

/** Changes one axis or, less often, a few: conditions often tie axes together. */
function mutate({ axes }: Space, point: Point, random: Random): Point {
  const changed = [...point];
  do {
    const axis = random.below(axes.length);
    const { length } = axes[axis]!.values;
    const step = Math.min(length - 1, Math.max(0, point[axis]! + random.pick([-1, 1])));
    changed[axis] = random.unit() < 0.5 ? step : random.below(length);
  } while (random.unit() < 0.6);
  return changed;
}

function examplesFrom(ranked: readonly Observation[], space: Space, random: Random) {
  const chosen = [
    ...ranked.slice(0, EXAMPLES),
    ...random.shuffled(ranked.slice(EXAMPLES)).slice(0, EXAMPLES),
  ];
  // Speed, not time: a failure is then just 0, and the model spends no effort on how slow the slow are.
  const speed = (ns: number) => (ranked[0]!.ns + 1) / (ns + 1);
  return chosen.map(({ point, ns }) => ({
    features: space.features(point),
    value: speed(ns) ** 2,
  }));
}

function promise(guesses: readonly number[]): number {
  const mean = guesses.reduce((sum, guess) => sum + guess) / guesses.length;
  const squares = guesses.reduce((sum, guess) => sum + (guess - mean) ** 2, 0);
  return mean + OPTIMISM * Math.sqrt(squares / guesses.length);
}

/** The untried points that are worth a look, with the most promising first. */
function shortlist(space: Space, past: Observations, random: Random, anywhere: Point): Point[] {
  const ranked = [...past.observations].sort((a, b) => a.ns - b.ns || 0);
  if (ranked[0]!.ns === Infinity) return [anywhere];
  const leaders = ranked.slice(0, CANDIDATES.leaders);
  const candidates = [
    ...Array.from({ length: CANDIDATES.nearby }, () =>
      mutate(space, random.pick(leaders).point, random),
    ),
    ...Array.from({ length: CANDIDATES.anywhere }, () => space.draw(random)),
  ].filter((point) => past.untried(point) && space.allows(point));

  const model = fitForest(examplesFrom(ranked, space, random), random);
  return [anywhere, ...candidates]
    .map((point) => ({ point, score: promise(model(space.features(point))) }))
    .sort((a, b) => b.score - a.score)
    .map(({ point }) => point);
}

/** Bayesian optimisation: models the speed from the results so far, and tries what promises most. */
export const guided: Strategy = (space, past, random) => {
  let promising: Point[] = [];
  let uses = 0;
  return () => {
    const anywhere = space.sample(random, past.untried);
    const known = past.observations.length;
    if (!anywhere || known < FIRST_RESULTS || past.count % EXPLORE_EVERY === 0) return anywhere;
    const underWay = past.count - known;
    if (uses++ >= Math.min(underWay, Math.floor(known / RESULTS_A_USE))) promising = [];
    const next = promising.find(past.untried);
    if (next) return next;
    [promising, uses] = [shortlist(space, past, random, anywhere), 1];
    return promising[0];
  };
};
