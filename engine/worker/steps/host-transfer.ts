import { Image, type HostData, type HostMemory, type Queue } from '../../../native-bridge';
import { spanOf, startOf, type Transfer } from '../../job/transfer';
import type { Slot } from '../job/buffer';
import { alongX, rectSide } from './parts';
import type { Enqueue, StepContext } from './step';

const CALLS = {
  write: { range: 'writeBuffer', rect: 'writeBufferRect', image: 'writeImage' },
  read: { range: 'readBuffer', rect: 'readBufferRect', image: 'readImage' },
} satisfies Record<string, Record<string, keyof Queue>>;

function transferCall(
  direction: keyof typeof CALLS,
  { memory, type: { size } }: Slot,
  host: HostMemory,
  { box, region, own, other }: Transfer,
  blocking: boolean | undefined,
): Enqueue {
  const calls = CALLS[direction];
  const data: HostData = host.slice(startOf(other) * size, spanOf(region, other) * size);
  const { rowPitch, slicePitch } = rectSide(other, size);
  if (memory instanceof Image) {
    const layered = memory.description.type === 'image1d_array';
    // The layers of a 1D array are its slices, and a flat image must have no slice pitch.
    const pitches = { rowPitch, slicePitch: layered ? rowPitch : region[2] > 1 ? slicePitch : 0 };
    const where = { blocking, origin: own.origin, region, ...pitches };
    return (queue, options) => queue[calls.image](memory, data, { ...options, ...where });
  }
  if (!box) {
    const where = { blocking, offset: startOf(own) * size };
    return (queue, options) => queue[calls.range](memory!, data, { ...options, ...where });
  }
  const sides = { buffer: rectSide(own, size), host: { rowPitch, slicePitch } };
  const where = { blocking, region: alongX(region, size), ...sides };
  return (queue, options) => queue[calls.rect](memory!, data, { ...options, ...where });
}

/** The command that moves a part between the device and `host`, which is the other end. */
export function hostTransfer(
  direction: keyof typeof CALLS,
  slot: Slot,
  host: HostMemory,
  transfer: Transfer,
  blocking: boolean | undefined,
  { execution: { recorder }, path }: StepContext,
): Enqueue {
  const enqueue = transferCall(direction, slot, host, transfer, blocking);
  if (!blocking) return enqueue;
  const call = `a blocking ${direction}`;
  return (queue, options) => recorder.waiting(call, [], () => enqueue(queue, options), path);
}
