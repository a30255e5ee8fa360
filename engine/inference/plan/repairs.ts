/**
 * Other choices to try when a rehearsal goes wrong. None makes the launch so small, or the data so
 * tame, that a mistake in the kernel would go unseen.
 */

import type { Footprint } from '../footprint/footprint';
import { describeFault } from '../rehearsal/describe';
import type { Fault } from '../rehearsal/stage';
import type { Contents } from '../walk/model';
import { holdsIndices, holdsIntegers, ramp } from './contents';
import { randomIn, type Choice, type Choices, type Draft, type Sides } from './draft';
import { sourcesOf } from './levels';
import { sizesIn } from './size';

const MARGINS = [1, 2, 3, 4, 8];

function otherContents(
  { kind, memory }: Fault,
  draft: Draft,
  footprint: Footprint,
): [string, Contents][] {
  const inputs = draft.subject.kernel.args.filter(
    (arg) => draft.contents.has(arg.name) && holdsIntegers(arg),
  );
  const at = footprint.accesses.filter((access) => access.memory.name === memory?.name);
  const indexing = at.flatMap(({ offset }) => sourcesOf(offset));
  const all = footprint.accesses.flatMap(({ offset }) => sourcesOf(offset));
  const gating = at.flatMap(({ path }) => path.flatMap(sourcesOf));
  return inputs.flatMap((arg): [string, Contents][] => {
    const { name } = arg;
    const rising = holdsIndices(arg);
    const tries: Record<Fault['kind'], (Contents | false)[]> = {
      endless:
        footprint.tested.has(name) && rising
          ? [ramp(0.5), ramp(0.5, -1), ramp(0), randomIn(1, 16)]
          : [],
      zero: [randomIn(1, 16)],
      below: indexing.includes(name) ? [randomIn(1, 16), rising && ramp(1, 1)] : [],
      beyond: indexing.includes(name)
        ? [randomIn(0, 4), randomIn(0, 2)]
        : gating.includes(name)
          ? [randomIn(0, 4)]
          : [],
      // One node is active, as when a search begins. Or the runs that are written lie apart.
      race: [
        indexing.length > 0 && gating.includes(name) && !all.includes(name) && { kind: 'first' },
        indexing.includes(name) && rising && at.every(({ mode }) => mode === 'write') && ramp(16),
      ],
      repeat: [],
      idle: [],
      unset: [],
      divergence: [],
    };
    return tries[kind].flatMap((contents) => (contents ? [[name, contents]] : []));
  });
}

function otherValues({ kind }: Fault, draft: Draft): [string, Choice][] {
  const side = ({ axes: [axis] }: Draft) => axis!.local!.now;
  const { spanning, choices, slots } = draft;
  return slots.flatMap((slot) => {
    const spans = draft.axes.some(
      ({ extent }) => extent.definition && sizesIn(extent.definition).includes(slot),
    );
    const isOfName = typeof slot.role === 'number' && slot.role > 0;
    if (kind === 'idle' && isOfName) return [[slot.label, 1]];
    if (spans || spanning.includes(slot) || /row in|between elements/.test(slot.reason)) return [];
    const isLength = slot.free || slot.measures;
    const numbers = isLength ? (kind === 'race' ? [] : [4]) : kind === 'race' ? [2] : [1, 0, 2, 4];
    const values = [
      ...(choices.local && (isLength || slot.role === undefined)
        ? [side, (other: Draft) => side(other).times(2)]
        : []),
      ...(slot.free ||
      (kind === 'race' && slot.role === 'stride') ||
      (kind === 'below' && slot.role === 0)
        ? [({ count }: Draft) => count]
        : []),
      ...numbers.filter((number) => number !== slot.now.value),
    ];
    return values.map((value) => [slot.label, value] as [string, typeof value]);
  });
}

/** The likeliest first. */
export function repairsFor(
  fault: Fault,
  draft: Draft,
  footprint: Footprint,
  locals: readonly Sides[],
): Choices[] {
  const { choices, subject } = draft;
  const { kind, memory } = fault;
  const trouble = describeFault(subject, fault);
  const reason = `With the first guess, ${trouble}.`;
  const contents = otherContents(fault, draft, footprint).map(([name, is]) => ({
    contents: { ...choices.contents, [name]: { is, reason } },
  }));
  const values = otherValues(fault, draft).map(([label, is]) => ({
    values: { ...choices.values, [label]: { is, reason } },
  }));
  const atEdge = kind === 'below' && memory?.space !== 'local' && !memory?.declared;
  const margins = (atEdge ? MARGINS : []).map((is) => ({
    margin: { is, reason: `The edge is left out: from id 0, ${trouble}.` },
  }));
  const sides = locals.map((local) => ({
    local: { ...local, reason: `With ${choices.local!.is.join(' × ')}, ${trouble}.` },
  }));
  // In turns, so that a long list of one kind does not use up the attempts.
  const mixed = [...sides.keys(), ...values.keys()].flatMap((_, i) =>
    [sides[i], values[i]].flatMap((one) => one ?? []),
  );
  return [...contents, ...margins, ...mixed].map((change) => ({ ...choices, ...change }));
}
