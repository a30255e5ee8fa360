import { NDRange, type Resources } from '../../../native-bridge';
import { powerOfTwoUpTo } from '../../../shared/sizes';
import type { Runtime } from '../runtime';

/** Well over any last-level cache in common use. Drivers misreport those: 4 MB for an H100's 50. */
const FLUSH_BYTES = 256 * 2 ** 20;
const ITEM_BYTES = 16;

// A kernel reaches every core's own cache, where a CPU driver's fill runs on one core.
const SOURCE = '__kernel void evict(__global uint4 *data) { data[get_global_id(0)] += 1; }';

/** Gives the way to push everything else out of the device's caches. */
export function cacheFlush({ device, context, queue }: Runtime, resources: Resources): () => void {
  // A simulator's timings owe nothing to a cache, and it would take minutes over this.
  if (device.simulator) return () => {};
  const room = Math.min(FLUSH_BYTES, device.maxAllocation, device.globalMemory / 8);
  const bytes = powerOfTwoUpTo(room);
  const program = resources.own(context.createProgram(SOURCE));
  program.build();
  const kernel = resources.own(program.createKernel('evict'));
  kernel.setArg(0, resources.own(context.createBuffer(bytes)));
  const range = new NDRange([bytes / ITEM_BYTES]);
  return () => {
    queue.launch(kernel, range).release();
    queue.finish();
  };
}
