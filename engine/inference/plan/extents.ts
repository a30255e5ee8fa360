/** The shape of each buffer, from how far the kernel reaches into it. */
import { elementOf } from '../../../shared/job/inference/draft';
import { ceilOf, dominates, largest, roundedUp, wholeOf } from '../algebra/params';
import { formula, of, type Polynomial } from '../algebra/polynomial';
import { productOf, type Access, type Footprint } from '../footprint/footprint';
import type { Stage } from '../rehearsal/stage';
import { cite } from '../walk/cite';
import type { Draft, Reasoned } from './draft';
import { inSteps, levelsOf } from './levels';
import { sizesIn } from './size';
import { Slot } from './slots';

/** An index that goes past this is a hash or a bug, which a huge buffer would hide. */
const MOST_BYTES = 256 * 2 ** 20;

const LONGEST_FORMULA = 60;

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
function shapeOf(draft: Draft, elements: Polynomial, access: Access, bytes: number): Polynomial[] {
  const shape: Polynomial[] = [];
  let [rest, unit] = [elements, of(bytes)];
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
  const arg = draft.subject.kernel.args.find((one) => one.name === name);
  const step = arg ? elementOf(arg).size : 1;
  const needs = [
    ...new Map(bounded.map(({ end }) => [end!.key, ceilOf(end!.times(1 / step))])).values(),
  ];
  const moves = ({ site, offset }: Access) =>
    own.some((other) => other.site === site && other.offset.key !== offset.key);
  const open = own.find((access) => (access.loose && moves(access)) || !bounded.includes(access));
  if (!own.length)
    return {
      is: usual,
      reason: footprint.partial
        ? 'Not all of the kernel could be followed.'
        : 'The kernel does not use it in this launch.',
    };

  let reason = furthest ? `It holds all that ${cite(draft.subject, furthest.site)} reaches.` : '';
  const shape = furthest
    ? shapeOf(draft, ceilOf(furthest.end!.times(1 / step)), furthest, step)
    : usual;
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
  const covers = (one: Polynomial[]) => needs.every((need) => dominates(productOf(one), need));
  // A pitch that was given holds a row, though no formula says so.
  const isPadded = shape
    .flatMap(sizesIn)
    .some((size) => size instanceof Slot && draft.choices.values?.[size.label]);
  const most = largest([productOf(shape), ...needs].map(roundedUp));
  const least = Math.max(1, ...needs.map(({ value }) => value!));
  const candidates = [
    (isPadded || covers(shape)) && shape,
    open && covers(usual) && usual,
    formula(most).length <= LONGEST_FORMULA && factorsOf(draft, most),
    shape,
  ].flatMap((one) => (one ? [one] : []));
  const is =
    candidates.find(
      (one) => one.every(({ value }) => value! >= 1) && productOf(one).value! >= least,
    ) ?? factorsOf(draft, productOf(usual).times(Math.ceil(least / productOf(usual).value!)));
  return {
    is: is.filter(({ constant }, axis) => constant !== 1 || axis === is.length - 1).map(wholeOf),
    reason,
  };
}
