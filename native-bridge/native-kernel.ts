import koffi from 'koffi';
import { addresses, type Address, type Argument } from './api';
import { waiting } from './blocking';
import type { Event } from './event';
import { HostMemory } from './host-memory';
import { memcpy } from './libc';
import type { Buffer } from './memory';

/** It gets the memory of each buffer, which is good until it returns. */
export type NativeAction = (...memories: HostMemory[]) => void;

const USER_FUNCTION = koffi.pointer(koffi.proto('void', ['void *']));

function callWithMemory(action: NativeAction, buffers: readonly Buffer[], block: Address): void {
  const pointers = new BigUint64Array(buffers.length);
  if (buffers.length) memcpy(pointers, block, pointers.byteLength);
  const memories = buffers.map(({ byteLength }, i) => new HostMemory(pointers[i]!, byteLength));
  try {
    action(...memories);
  } finally {
    for (const memory of memories) memory.release();
  }
}

/** The driver copies a block of handles, and puts a pointer in the place of each. */
function blockArguments(buffers: readonly Buffer[]): Argument[] {
  if (!buffers.length) return [null, 0, 0, null, null];
  const block = addresses(buffers);
  const places = block.map((_, i) => koffi.address(block) + BigInt(8 * i));
  return [block, block.byteLength, buffers.length, addresses(buffers), places];
}

export function runNativeKernel(
  action: NativeAction,
  buffers: readonly Buffer[],
  enqueue: (args: Argument[]) => Event,
): Event {
  const args = blockArguments(buffers);
  const outcome: { thrown?: { error: unknown } } = {};
  const callback = koffi.register((block: Address) => {
    try {
      callWithMemory(action, buffers, block);
    } catch (error) {
      outcome.thrown = { error };
    }
    waiting.delete(outcome);
  }, USER_FUNCTION);
  const forget = () => {
    waiting.delete(outcome);
    koffi.unregister(callback);
  };

  waiting.add(outcome);
  let event: Event;
  try {
    event = enqueue([callback, ...args]);
  } catch (error) {
    forget();
    throw error;
  }
  // Waiting from the start also keeps the process alive until the driver has called.
  const done = event.waitAsync().finally(forget);
  done.catch(() => {});
  event.waitAsync = async () => {
    await done;
    if (outcome.thrown) throw outcome.thrown.error;
  };
  return event;
}
