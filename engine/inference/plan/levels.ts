/** An index read as rows within planes: what moves in it, and by what steps. */
import { varyingIn, type Varying } from '../algebra/bounds';
import { isParam, of, ZERO, type Polynomial } from '../algebra/polynomial';
import type { Access, Footprint } from '../footprint/footprint';

import { risingIn, type Size } from './size';

export interface Level {
  readonly by: Varying;
  /** In bytes, and above 0. */
  readonly step: Polynomial;
  /** What it adds to the offset. */
  readonly term: Polynomial;
}

const known = new WeakMap<Access, Level[]>();

/** The shortest step first. */
export function levelsOf(access: Access): Level[] {
  return known.get(access) ?? known.set(access, findLevels(access)).get(access)!;
}

function findLevels({ offset }: Access): Level[] {
  return varyingIn(offset)
    .flatMap((by) => {
      const { slope } = offset.split(by);
      if (!slope.value) return [];
      return { by, step: slope.times(Math.sign(slope.value)), term: slope.times(of(by)) };
    })
    .sort((a, b) => a.step.value! - b.step.value!);
}

export const sumOf = (levels: readonly Level[]): Polynomial =>
  levels.reduce((sum, { term }) => sum.plus(term), ZERO);

/** The part of an offset that is the same for all work-items. */
export const fixedPartOf = ({ offset }: Access): Polynomial =>
  offset.where(({ factors }) => factors.every(([unknown]) => isParam(unknown)));

/** `x` as so many whole steps, and what is left. */
export function inSteps(x: Polynomial, step: Polynomial): { steps: Polynomial; left: Polynomial } {
  const steps = x
    .dividedBy(step)
    .quotient.where(({ factors }) => factors.every(([, power]) => power > 0));
  return { steps, left: x.minus(steps.times(step)) };
}

/** The buffers whose contents it depends on. */
export const sourcesOf = (x: Polynomial): string[] =>
  varyingIn(x).flatMap(({ sources }) => [...sources]);

/** Those into buffers and images. */
export const outerAccesses = ({ accesses }: Footprint): Access[] =>
  accesses.filter(({ memory }) => memory.space === 'global' || memory.space === 'image');

/** How far an access moves with the group's id on an axis, and with the id within the group. */
export const stepsOn = ({ outer, inner }: Footprint, access: Access, axis: number) =>
  [outer, inner].map((ids) => levelsOf(access).find(({ by }) => ids[axis]!.has(by))?.step);

/** The sizes that an id or a counter is multiplied by in an index. */
export const multipliers = ({ accesses }: Footprint): Size[] => [
  ...new Set(accesses.flatMap(levelsOf).flatMap(({ step }) => risingIn(step))),
];
