import { isDeepStrictEqual } from 'node:util';
import { HostMemory } from '../../../../native-bridge';
import { fail } from '../../../../shared/problem';
import type { Expected } from '../../../worker/expect/expect';
import { roundingTolerance } from '../../../worker/expect/rounding';
import type { JobBuffers } from '../../../worker/job/buffers';
import { copyBytes } from '../../../worker/job/host-copy';

/** The downloaded outputs of the job as it stands. With no `expect`, candidates are held to them. */
export function keepOutputs(buffers: JobBuffers): Expected[] {
  return buffers.slots
    .filter((slot) => (slot.output && !slot.recast) || slot.received)
    .map((slot) => {
      const expected = HostMemory.allocate(slot.byteLength);
      copyBytes(buffers.contents(slot), expected);
      return { slot, expected, tolerance: roundingTolerance(slot, expected) };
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
