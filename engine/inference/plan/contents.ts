/** What the buffers hold whose elements are used as indices, bounds of loops or counters. */
import { elementOf } from '../../../shared/job/inference/draft';
import type { KernelArg } from '../../../shared/kernel';
import { lanesOf } from '../../../shared/types/lanes';
import { isInteger } from '../../../shared/types/scalars';
import { upperBound, varyingIn } from '../algebra/bounds';
import { largest, roundedUp } from '../algebra/params';
import { isWhole, of, type Polynomial } from '../algebra/polynomial';
import type { Access, Footprint } from '../footprint/footprint';
import { asType } from '../rehearsal/numbers';
import { isReal, rangeOf, sizeOf } from '../walk/layout';
import type { Contents } from '../walk/model';
import { cite } from '../walk/cite';
import { randomIn, ZEROS, type Draft, type Reasoned } from './draft';
import { levelsOf, sourcesOf, type Level } from './levels';
import { risingIn } from './size';

const ROW_LENGTH = 4;
const BINS = 256;
const FEW = 16;

export const ramp = (slope: number, base = 0): Contents => ({ kind: 'ramp', slope, base });

export const holdsIntegers = (arg: KernelArg): boolean =>
  lanesOf(elementOf(arg)).some(({ scalar }) => isInteger(scalar));

/** Whether any index fits in one of its elements. */
export const holdsIndices = ({ layout }: KernelArg): boolean =>
  layout?.kind === 'scalar' && isInteger(layout.scalar) && layout.size >= 4;

/** Of a narrow type, or a struct with other fields: the end of the indices that it is given. */
function mostIn(arg: KernelArg): number | undefined {
  const type = elementOf(arg);
  if (!('scalar' in type)) return FEW;
  return sizeOf(type.scalar) < 4 ? Math.min(rangeOf(type.scalar)[1] + 1, BINS) : undefined;
}

/** An access whose index is an element of some buffer. */
interface Lookup {
  readonly access: Access;
  readonly level: Level;
}

const lookupsBy = (name: string, { accesses }: Footprint): Lookup[] =>
  accesses.flatMap((access) =>
    levelsOf(access).flatMap((level) => (level.by.traits.source === name ? { access, level } : [])),
  );

/** Whether a loop runs from one of its elements, up to one of them, or both. */
function loopEnds(name: string, { loops }: Footprint): number[] {
  for (const fact of loops.flatMap(({ test }) => test)) {
    const ends = varyingIn(fact).filter(({ sources }) => sources.size);
    const signs = ends.map((end) => Math.sign(fact.split(end).slope.value!));
    if (signs.includes(1) && signs.includes(-1)) {
      const own = signs.filter((_, i) => ends[i]!.sources.has(name));
      if (own.length) return own;
    }
  }
  return [];
}

/** The number of things that an index chooses among, if the kernel shows it. */
function choicesOf(
  name: string,
  { access, level }: Lookup,
  footprint: Footprint,
): Polynomial | undefined {
  const { memory, offset, path, width } = access;
  if (memory.bytes) {
    const rest = upperBound(offset.minus(level.term), path)?.value ?? 0;
    return of(Math.max(1, Math.floor((memory.bytes - rest - width) / level.step.value!) + 1));
  }
  const tests = [...footprint.gaps.values()]
    .map(({ gap }) => gap)
    .filter((gap) => varyingIn(gap).length === 1 && sourcesOf(gap).includes(name));
  const limit = tests
    .flatMap((gap) => [gap, gap.times(-1)].flatMap(risingIn))
    .find(({ free }) => free);
  if (limit) return limit.now;
  const plain = footprint.accesses.filter(
    (other) => other.memory === memory && !sourcesOf(other.offset).length,
  );
  const ends = plain.flatMap(({ end }) => end ?? []);
  const count = ends.length ? roundedUp(largest(ends)).over(level.step) : undefined;
  return count && count.terms.every(isWhole) && count.value! > 1 ? count : undefined;
}

function contentsOf(
  draft: Draft,
  footprint: Footprint,
  arg: KernelArg,
): Reasoned<Contents> | undefined {
  const { name } = arg;
  const own = footprint.accessesOf(name);
  const expected = own.find((access) => access.expected !== undefined);
  if (expected && arg.layout?.kind === 'scalar' && isInteger(arg.layout.scalar)) {
    const reason = `It starts with the value that ${cite(draft.subject, expected.site)} looks for.`;
    return { is: ramp(0, asType(expected.expected!, arg.layout.scalar)), reason };
  }
  if (own.length && own.every(({ mode }) => mode === 'atomic'))
    return { is: ZEROS, reason: 'Only atomic functions use it, so it starts from 0.' };
  if (
    elementOf(arg).size === 1 &&
    own.some(({ scalar, mode }) => mode === 'read' && isReal(scalar))
  )
    return {
      is: randomIn(60, 64),
      reason: 'Its bytes are read as floating-point numbers, and these make ordinary ones.',
    };
  const indexes = footprint.accesses.some(({ offset }) => sourcesOf(offset).includes(name));
  if (indexes && own.some(({ scalar }) => sizeOf(scalar) > elementOf(arg).size))
    return { is: ZEROS, reason: 'Its bytes are read as wider numbers, which are indices.' };
  if (!holdsIntegers(arg)) return undefined;
  const ends = holdsIndices(arg) ? loopEnds(name, footprint) : [];
  if (ends.length) {
    const reason = `Loops run between its elements, so they rise, ${ROW_LENGTH} entries to a row.`;
    return { is: ramp(ROW_LENGTH, ends.includes(-1) ? 0 : ROW_LENGTH), reason };
  }
  const lookups = lookupsBy(name, footprint);
  const [first] = lookups;
  if (!first) {
    const type = elementOf(arg);
    const steers = footprint.tested.has(name) || indexes;
    if (
      type.kind === 'struct' &&
      !steers &&
      !lanesOf(type).every(({ scalar }) => isInteger(scalar))
    )
      return { is: randomIn(0, 1), reason: '' };
    const tests = [...footprint.gaps.values()].filter(({ gap }) => sourcesOf(gap).includes(name));
    const isFlag =
      tests.length > 0 &&
      tests.every(({ gap }) => gap.terms.length === 1 && varyingIn(gap)[0]!.traits.source);
    return isFlag
      ? { is: randomIn(0, 2), reason: 'Its elements are only held against 0, as flags are.' }
      : undefined;
  }
  // A count such as `bins[x]++` is not a scatter: its indices repeat, and Check should say so.
  const isRead = ({ memory, offset }: Access) =>
    footprint.accesses.some(
      (other) =>
        other.mode === 'read' && other.memory === memory && other.offset.key === offset.key,
    );
  const scatter = lookups.find(
    ({ access }) => access.mode === 'write' && !access.memory.declared && !isRead(access),
  );
  // As the edges of a graph are, it is itself reached through another buffer.
  const isListed = own.some(({ offset }) => sourcesOf(offset).length);
  if (scatter && holdsIndices(arg) && !isListed)
    return {
      is: ramp(1),
      reason: `Its elements say where ${cite(draft.subject, scatter.access.site)} writes, so no two are equal.`,
    };

  const known = lookups.flatMap((lookup) => {
    const count = choicesOf(name, lookup, footprint);
    return count ? { count, ...lookup } : [];
  });
  const [tightest] = known.sort(
    (a, b) =>
      Number(!a.access.memory.bytes) - Number(!b.access.memory.bytes) ||
      a.count.value! - b.count.value!,
  );
  const { access, level } = tightest ?? first;
  const counts = lookups.some(
    (lookup) => lookup.access.mode !== 'read' && lookup.access.memory === access.memory,
  );
  const gathers = level.step.constant && draft.axes.length === 1;
  const wanted =
    tightest?.count ??
    (counts && !scatter && !isListed ? of(BINS) : gathers ? draft.count : of(FEW));
  const most = mostIn(arg);
  const end = most ? of(Math.min(wanted.constant ?? most, most)) : wanted;
  return {
    is: randomIn(0, end),
    reason: `Its elements are indices in ${cite(draft.subject, access.site)}.`,
  };
}

/** Tells whether it decided any. */
export function settleContents(draft: Draft, footprint: Footprint): boolean {
  let decided = false;
  for (const arg of draft.subject.kernel.args) {
    if (arg.kind !== 'buffer' || draft.contents.get(arg.name)?.reason !== '') continue;
    const contents = contentsOf(draft, footprint, arg);
    if (contents) draft.contents.set(arg.name, contents);
    decided ||= !!contents?.reason;
  }
  const hasRows = [...draft.contents.values()].some(
    ({ is }) => is.kind === 'ramp' && is.slope === ROW_LENGTH,
  );
  for (const slot of hasRows ? draft.slots : []) {
    if (/nnz|edges|edge_?count|non_?zero/i.test(slot.label) && !draft.spanning.includes(slot))
      slot.define(
        draft.count.times(ROW_LENGTH),
        `Its name is that of the entries of all rows, which have ${ROW_LENGTH} each.`,
      );
  }
  return decided;
}
