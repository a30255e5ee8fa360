// How many passes of loops a work-item gets before it counts as endless.
import type { DeviceDescription } from '../../../shared/device/model';
import { loopLimitOf } from '.';

export const firstBudget = (device: DeviceDescription): number => loopLimitOf(device) ?? 2 ** 20;

/** A larger one, if the last ran out too quickly to call a loop endless. `timeout` is in seconds. */
export function nextBudget(
  device: DeviceDescription,
  budget: number,
  abortedMs = Infinity,
  timeout: number,
): number | undefined {
  // A GPU's one work-item is slow.
  const patienceMs = Math.min(device.types.includes('cpu') ? 2000 : 4000, (timeout * 1000) / 8);
  if (abortedMs >= patienceMs || loopLimitOf(device)) return undefined;
  return budget * 2 ** Math.min(6, Math.ceil(Math.log2(patienceMs / abortedMs)));
}
