import { isDeepStrictEqual } from 'node:util';
import { HostMemory } from '../../../../native-bridge';
import { fail } from '../../../../shared/problem';
import type { Tolerance } from '../../../../shared/results/comparison';
import { median } from '../../../../shared/statistics/summary';
import { lanesOf } from '../../../../shared/types/lanes';
import type { ScalarName } from '../../../../shared/types/model';
import { SCALARS } from '../../../../shared/types/scalars';
import { chunksIn } from '../../../data/chunks';
import type { Expected } from '../../../worker/expect/expect';
import type { Slot } from '../../../worker/job/buffer';
import type { JobBuffers } from '../../../worker/job/buffers';
import { copyBytes } from '../../../worker/job/host-copy';

/** What adding in another order may change, as a share of a value. */
const ROUNDING: Partial<Record<ScalarName, number>> = { half: 1e-2, float: 1e-4, double: 1e-10 };
const SAMPLES_PER_CHUNK = 256;

/** A sum that cancels out has the error of its terms, so the buffer's usual size counts too. */
function toleranceFor(slot: Slot, contents: HostMemory): Tolerance {
  const lanes = lanesOf(slot.type).filter(({ scalar }) => scalar in ROUNDING);
  const rtol = lanes.reduce((most, { scalar }) => Math.max(most, ROUNDING[scalar]!), 0);
  const sizes = lanes.map((): number[] => []);
  for (const { count, view } of lanes.length ? chunksIn(slot, contents) : []) {
    for (let i = 0; i < count; i += Math.ceil(count / SAMPLES_PER_CHUNK)) {
      lanes.forEach(({ scalar, offset }, lane) => {
        const size = Math.abs(Number(SCALARS[scalar].read(view, i * slot.type.size + offset)));
        if (size && Number.isFinite(size)) sizes[lane]!.push(size);
      });
    }
  }
  // The median, and that of the smallest lane: a few huge values must not excuse all the others.
  const usual = sizes.filter(({ length }) => length).map((lane) => median(lane));
  const atol = usual.length ? rtol * usual.reduce((a, b) => Math.min(a, b)) : 0;
  return { atol, rtol, ulp: 0, exactIntegers: true };
}

/** The downloaded outputs of the job as it stands. With no `expect`, candidates are held to them. */
export function keepOutputs(buffers: JobBuffers): Expected[] {
  return buffers.slots
    .filter((slot) => slot.output || slot.received)
    .map((slot) => {
      const expected = HostMemory.allocate(slot.byteLength);
      copyBytes(buffers.contents(slot), expected);
      return { slot, expected, tolerance: toleranceFor(slot, expected) };
    });
}

/** Leaves out a buffer whose size or type is tuned, such as one of partial sums. */
export function targetsIn(outputs: readonly Expected[], buffers: JobBuffers): Expected[] {
  const targets = outputs.flatMap((output) => {
    const slot = buffers.get(output.slot.name);
    const alike =
      slot.length === output.slot.length && isDeepStrictEqual(slot.type, output.slot.type);
    return alike ? [{ ...output, slot }] : [];
  });
  if (targets.length) return targets;
  const message = outputs.length
    ? 'No output has the size and type that it has with the job\'s own params, so none can be verified. Add "expect" to the job.'
    : "The job writes to no buffer, so its results can't be verified.";
  return fail('input', message);
}
