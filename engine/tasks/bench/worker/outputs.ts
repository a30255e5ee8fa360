import { isDeepStrictEqual } from 'node:util';
import type { HostMemory } from '../../../../native-bridge';
import type { Turns } from '../../../../shared/bench/comparison';
import { elementText, toleranceText } from '../../../../shared/compare/wording';
import { formatCount, plural } from '../../../../shared/format';
import type { Mismatch } from '../../../../shared/problem';
import { TOLERANCES, type Tolerance } from '../../../../shared/results/comparison';
import { listOf } from '../../../../shared/text/quote';
import { chunksIn, type Elements } from '../../../data/chunks';
import { mismatchOf } from '../../../data/mismatch';
import { compareContents, type Expected } from '../../../worker/expect/expect';
import { roundingTolerance } from '../../../worker/expect/rounding';
import type { Slot } from '../../../worker/job/buffer';
import type { JobBuffers } from '../../../worker/job/buffers';
import type { ResultBuffer } from '../../../worker/results';

/** A buffer as the other version's first run left it. */
export interface OtherBuffer extends ResultBuffer {
  /** A second run left it with other contents. */
  readonly unsteady: boolean;
}

export interface OutputComparison extends Omit<Turns, 'pairs'> {
  /** Of the first buffer that is different. */
  readonly mismatch?: Mismatch;
}

const NAMED_BUFFERS = 3;

export const isOutput = (slot: Slot): boolean => slot.output || !!slot.received;

const laidOutAlike = (a: Elements, b: Elements) =>
  a.length === b.length && isDeepStrictEqual(a.type, b.type);

export function sameContents(elements: Elements, a: HostMemory, b: HostMemory): boolean {
  const others = chunksIn(elements, b);
  const bytesOf = ({ buffer, byteLength }: DataView) => Buffer.from(buffer, 0, byteLength);
  for (const { view } of chunksIn(elements, a))
    if (!bytesOf(view).equals(bytesOf(others.next().value.view))) return false;
  return true;
}

function named(buffers: readonly { name: string }[]): string {
  const names = [...new Set(buffers.map(({ name }) => name))];
  const more = names.length - NAMED_BUFFERS;
  return listOf(more > 0 ? [...names.slice(0, NAMED_BUFFERS), `${more} more`] : names, 'and');
}

/** Buffers pair up by name. So does a last output on each side, if it was only renamed. */
function pairUp(slots: readonly Slot[], others: readonly OtherBuffer[]) {
  const byName = new Map(others.map((other) => [other.name, other]));
  const pairs = slots.flatMap((slot) => {
    const other = byName.get(slot.name);
    byName.delete(slot.name);
    return other ? { slot, other } : [];
  });
  const paired = new Set(pairs.map(({ slot }) => slot));
  const ours = slots.filter((slot) => isOutput(slot) && !paired.has(slot));
  const theirs = [...byName.values()].filter(({ output }) => output);
  const writes = pairs.some(({ slot, other }) => isOutput(slot) && other.output);
  if (writes || ours.length !== 1 || theirs.length !== 1)
    return { pairs, single: [...ours, ...theirs] };
  return { pairs: [...pairs, { slot: ours[0]!, other: theirs[0]! }], single: [] };
}

function differenceText(mismatch: Mismatch, tolerance: Tolerance, other: OtherBuffer): string {
  const { buffer, count, length, actual, expected } = mismatch;
  const limits = toleranceText(tolerance);
  const beyond = limits === 'exact' ? '' : `, by more than ${limits}`;
  const unsteady = other.unsteady ? " The other version's own changes from run to run." : '';
  return (
    `${buffer} differs in ${formatCount(count)} of ${plural(length, 'element')}${beyond}: ` +
    `${elementText(mismatch)} was ${expected}, and is ${actual}.${unsteady}`
  );
}

/** What the job's `expect` allows the buffer, or else what rounding may change. */
function toleranceOf(slot: Slot, other: OtherBuffer, expected: readonly Expected[]): Tolerance {
  const stated = expected.find((target) => target.slot === slot)?.tolerance;
  if (stated && TOLERANCES.some((key) => stated[key])) return stated;
  const { atol, ...rest } = roundingTolerance(other, other.contents);
  return { atol: Number(atol.toPrecision(1)), ...rest };
}

/** Holds a job's downloaded buffers to the other version's: each one that either of them writes. */
export function compareOutputs(
  buffers: JobBuffers,
  others: readonly OtherBuffer[],
  expected: readonly Expected[],
): OutputComparison {
  const { pairs, single } = pairUp(buffers.slots, others);
  const alike = pairs.filter(({ slot, other }) => laidOutAlike(slot, other));
  const written = ({ slot, other }: (typeof pairs)[number]) =>
    (isOutput(slot) || other.output) && !(slot.recast && other.recast);
  const compared = alike.filter(written).map(({ slot, other }) => {
    const tolerance = toleranceOf(slot, other, expected);
    const found = compareContents(slot, buffers.contents(slot), other.contents, tolerance);
    const mismatch = found.mismatches ? mismatchOf(slot, found) : undefined;
    return { name: slot.name, other, tolerance, mismatch, gap: found.worst.absolute };
  });
  const different = compared.filter(({ mismatch }) => mismatch);
  const close = compared.filter(({ mismatch, gap }) => gap && !mismatch);
  const unlike = pairs.filter((pair) => written(pair) && !alike.includes(pair));
  const skipped = [...unlike.map(({ slot }) => slot), ...single];
  const inputs = alike
    .filter(({ slot, other }) => !sameContents(slot, buffers.initial(slot), other.initial))
    .map(({ slot }) => slot);

  const notes = [
    inputs.length > 0 && `The initial contents of ${named(inputs)} are not the same.`,
    ...different
      .slice(0, NAMED_BUFFERS)
      .map(({ mismatch, tolerance, other }) => differenceText(mismatch!, tolerance, other)),
    different.length > NAMED_BUFFERS && `Also different: ${named(different.slice(NAMED_BUFFERS))}.`,
    close.length > 0 &&
      `Within the tolerance, ${named(close)} changed by up to ${Number(Math.max(...close.map(({ gap }) => gap)).toPrecision(3))}.`,
    skipped.length > 0 &&
      `Not compared, for want of a buffer of the same name, type and length: ${named(skipped)}.`,
    !compared.length && !skipped.length && 'Neither version writes to a buffer.',
  ].filter((note) => note !== false);
  // A small buffer that is left out may be partial sums. The largest is what the job is for.
  const bytesOf = ({ length, type }: Elements) => length * type.size;
  const largest = (some: readonly Elements[]) => Math.max(0, ...some.map(bytesOf));
  const resized = largest(unlike.map(({ slot }) => slot)) >= largest(buffers.slots);
  const unknown = skipped.length > 0 && (!compared.length || resized);
  const outputs = different.length || unknown ? 'different' : close.length ? 'close' : 'identical';
  return { outputs, notes, mismatch: different[0]?.mismatch };
}
