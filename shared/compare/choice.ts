import type { ListedDevice } from '../device/model';

/** Of the devices that a job accepts. A simulator is slow, so it only makes up a pair. */
export function usualDevices(matching: readonly ListedDevice[]): readonly ListedDevice[] {
  const real = matching.filter(({ simulator }) => !simulator);
  return real.length > 1 ? real : matching;
}
