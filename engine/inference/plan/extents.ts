/** The shape of each buffer, from how far the kernel reaches into it. */
import { ceilOf, dominates, largest, roundedUp, wholeOf } from '../algebra/params';
import { of, type Polynomial } from '../algebra/polynomial';
import { productOf, type Access, type Footprint } from '../footprint/footprint';
import type { Stage } from '../rehearsal/stage';
import { cite } from '../walk/cite';
import type { Draft, Reasoned } from './draft';
import { inSteps, levelsOf } from './levels';
import { sizesIn } from './size';

/** An index that goes past this is a hash or a bug, which a huge buffer would hide. */
const MOST_BYTES = 256 * 2 ** 20;

/** `W * H` as its factors, the slowest first. */
function factorsOf(draft: Draft, size: Polynomial): Polynomial[] {
  const [term, ...others] = size.terms;
  const plain = term?.factors.every(([param, power]) => power > 0 && !('operands' in param));
  if (others.length || !plain || term!.coefficient !== 1 || !term!.factors.length) return [size];
  const order = (x: Polynomial) => draft.spanning.indexOf(sizesIn(x)[0]!);
  return term!.factors
    .flatMap(([param, power]) => Array<Polynomial>(power).fill(of(param)))
    .sort((a, b) => order(b) - order(a));
}

/** `elements` in rows and planes, as `access` goes through them. */
function shapeOf(draft: Draft, elements: Polynomial, access: Access): Polynomial[] {
  const shape: Polynomial[] = [];
  let [rest, unit] = [elements, of(access.memory.step)];
  for (const { step } of levelsOf(access)) {
    const row = step.over(unit);
    const isRow =
      row &&
      sizesIn(row).some(({ name }) => name !== 'WG') &&
      Number.isInteger(row.value) &&
      row.value! > 1;
    if (!isRow || row.terms.some(({ factors }) => factors.some(([, power]) => power < 0))) continue;
    const { steps, left } = inSteps(rest, row);
    const rows = ceilOf(steps).plus(Math.ceil(left.value! / row.value!));
    if (
      !(steps.value! > 0) ||
      Math.abs(left.value!) > 8 * row.value! ||
      rows.value! * row.value! < rest.value!
    )
      continue;
    shape.unshift(...factorsOf(draft, row));
    [rest, unit] = [rows, step];
  }
  return [...factorsOf(draft, roundedUp(rest)), ...shape];
}

/** A cell for each work-item. */
const usualShape = (draft: Draft) =>
  draft.launch.sides!.flatMap((side) => factorsOf(draft, side).reverse()).reverse();

/** Whether a rehearsal is needed to see how far the kernel reaches. */
export const isUnbounded = ({ accesses, partial }: Footprint): boolean =>
  partial || accesses.some(({ end, loose, memory }) => !memory.declared && (!end || loose));

export function extentOf(
  draft: Draft,
  footprint: Footprint,
  name: string,
  usual = usualShape(draft),
  stage?: Stage,
): Reasoned<Polynomial[]> {
  const own = footprint.accessesOf(name);
  const bounded = own.filter(({ end }) => end && end.value! > 0 && end.value! <= MOST_BYTES);
  const [furthest] = [...bounded].sort(
    (a, b) => b.end!.value! - a.end!.value! || levelsOf(b).length - levelsOf(a).length,
  );
  const step = own[0]?.memory.step ?? 1;
  const needs = [
    ...new Map(bounded.map(({ end }) => [end!.key, ceilOf(end!.times(1 / step))])).values(),
  ];
  const open = own.find((access) => access.loose || !bounded.includes(access));
  if (!own.length)
    return {
      is: usual,
      reason: footprint.partial
        ? 'Not all of the kernel could be followed.'
        : 'The kernel does not use it in this launch.',
    };

  let reason = furthest ? `It holds all that ${cite(draft.subject, furthest.site)} reaches.` : '';
  const shape = furthest ? shapeOf(draft, ceilOf(furthest.end!.times(1 / step)), furthest) : usual;
  if (open || footprint.partial) {
    const [, ledger] =
      [...(stage?.ledgers ?? [])].find(([memory]) => memory.name === name && !memory.declared) ??
      [];
    const seen = ledger && ledger.reach.end <= MOST_BYTES ? ledger.reach.end / step : 0;
    const cells = productOf(usual);
    needs.push(cells.times(Math.max(1, Math.ceil(seen / cells.value!))));
    reason = open
      ? `How far ${cite(draft.subject, open.site)} reaches could not be told.`
      : 'Not all of the kernel could be followed.';
  }
  const covering = [shape, usual].find(
    (one) => (one === shape || open) && needs.every((need) => dominates(productOf(one), need)),
  );
  const is = covering ?? factorsOf(draft, largest([productOf(shape), ...needs].map(roundedUp)));
  return { is: is.map(wholeOf), reason };
}
