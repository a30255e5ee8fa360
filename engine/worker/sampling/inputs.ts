import { Image, type Queue } from '../../../native-bridge';
import type { Execution } from '../execution';
import { allocateDeclared, totalBytes } from '../job/buffer';
import { copyBytes } from '../job/host-copy';

/** What the job and its spare copies may take, leaving room for a cache flush and the driver. */
const MEMORY_SHARE = 0.7;

type Memory = ReturnType<typeof allocateDeclared>;

export const copyMemory = (queue: Queue, from: Memory, to: Memory, byteLength: number): void =>
  (from instanceof Image
    ? queue.copyImage(from, to as Image)
    : queue.copyBuffer(from, to as typeof from, { byteLength })
  ).release();

/**
 * Uploads a job's inputs, and gives the way to bring them back after its steps have run: from
 * spare copies on the device or, where those don't fit, from the host.
 */
export function keepInputs(execution: Execution): () => void {
  const { buffers, built, resources } = execution;
  const { queue, device } = built.runtime;
  execution.upload();

  const { slots } = buffers;
  const changing = slots.filter(
    (slot) => !slot.view && [slot, ...buffers.viewsOf(slot)].some((one) => one.output || one.sent),
  );
  const views = slots.flatMap((slot) => (slot.view ? { slot, own: slot.memory } : []));
  const bytes = totalBytes(slots) + totalBytes(changing);
  if (bytes > device.globalMemory * MEMORY_SHARE) return () => execution.upload();

  const kept = changing.map((slot) => {
    const spare = allocateDeclared(built.runtime, slot, resources);
    copyMemory(queue, slot.memory!, spare, slot.byteLength);
    return { slot, own: slot.memory!, spare };
  });
  queue.finish();

  return () => {
    for (const { slot, own, spare } of kept)
      copyMemory(queue, spare, (slot.memory = own), slot.byteLength);
    for (const { slot, own } of views) slot.memory = own;
    for (const slot of slots)
      if (slot.received) copyBytes(buffers.initial(slot), buffers.host(slot));
    queue.finish();
  };
}
