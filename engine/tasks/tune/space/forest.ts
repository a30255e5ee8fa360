import { Moments } from '../../../../shared/statistics/summary';
import type { Random } from './random';

export interface TrainingPoint {
  readonly features: readonly number[];
  readonly value: number;
}

type Tree = number | { feature: number; threshold: number; below: Tree; above: Tree };

const TREES = 24;

/** A random cut along one feature, scored by how far it sets the values apart. */
function cut(examples: readonly TrainingPoint[], feature: number, random: Random) {
  const one = random.pick(examples).features[feature]!;
  const others = examples.filter(({ features }) => features[feature] !== one);
  if (!others.length) return undefined;
  const threshold = one + random.unit() * (random.pick(others).features[feature]! - one);
  let [count, below, above] = [0, 0, 0];
  for (const { features, value } of examples) {
    if (features[feature]! < threshold) [count, below] = [count + 1, below + value];
    else above += value;
  }
  const score = below ** 2 / count + above ** 2 / (examples.length - count);
  return Number.isFinite(score) ? { feature, threshold, score } : undefined;
}

function grow(examples: readonly TrainingPoint[], random: Random): Tree {
  let best: ReturnType<typeof cut>;
  const features = examples.length > 1 ? examples[0]!.features.length : 0;
  for (let tries = 0; tries < features; tries++) {
    const next = cut(examples, random.below(features), random);
    if (next && next.score > (best?.score ?? -Infinity)) best = next;
  }
  if (!best) return new Moments(examples.map(({ value }) => value)).mean;
  const { feature, threshold } = best;
  const side = (below: boolean) =>
    examples.filter((example) => example.features[feature]! < threshold === below);
  return { feature, threshold, below: grow(side(true), random), above: grow(side(false), random) };
}

/**
 * Fits extremely randomised trees (Geurts, Ernst and Wehenkel, 2006). They suit a kernel's speed,
 * which has cliffs. The function gives each tree's guess, and their spread is the model's doubt.
 */
export function fitForest(examples: readonly TrainingPoint[], random: Random) {
  const trees = Array.from({ length: TREES }, () => grow(examples, random));
  return (features: readonly number[]): number[] =>
    trees.map((tree) => {
      while (typeof tree !== 'number') {
        tree = features[tree.feature]! < tree.threshold ? tree.below : tree.above;
      }
      return tree;
    });
}
