import { Buffer, NDRange } from '../../../../native-bridge';
import type { Execution } from '../../../worker/execution';

const ADDRESS_KERNEL = 'clwb_addresses';
/** A kernel's arguments may take 1,024 bytes. */
const BUFFERS_A_LAUNCH = 64;

const slots = Array.from({ length: BUFFERS_A_LAUNCH }, (_, i) => i);
const SOURCE = `kernel void ${ADDRESS_KERNEL}(global ulong *at, ${slots.map((i) => `global char *p${i}`)}) {
  ${slots.map((i) => `at[${i}] = (ulong)p${i};`).join('')}
}`;

/** Oclgrind reports addresses, and only a kernel can see which buffer has which. */
export function findAddresses({ built, buffers }: Execution): Map<unknown, bigint> {
  const { context, queue } = built.runtime;
  const memories = buffers.slots
    .map(({ memory }) => memory)
    .filter((memory) => memory instanceof Buffer);
  const found = new BigUint64Array(BUFFERS_A_LAUNCH);
  using program = context.createProgram(SOURCE);
  program.build('');
  using kernel = program.createKernel(ADDRESS_KERNEL);
  using target = context.createBuffer(found.byteLength);

  const addresses = new Map<unknown, bigint>();
  while (memories.length) {
    const batch = memories.splice(0, BUFFERS_A_LAUNCH);
    kernel.setArgs(target, ...slots.map((i) => batch[i] ?? null));
    queue.launch(kernel, new NDRange([1])).release();
    queue.readBuffer(target, found).release();
    queue.finish();
    batch.forEach((memory, i) => addresses.set(memory, found[i]!));
  }
  return addresses;
}
