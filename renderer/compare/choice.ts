import type { ListedDevice } from '../../shared/device/model';
import type { Tolerance } from '../../shared/results/comparison';
import { applyFilter } from '../devices/search';
import { useDevices, useJobFilter } from '../devices/store';
import { activeJob } from '../job/active';
import { outlineOf } from '../job/outline';
import { createPersisted } from '../workbench/persist';
import { COMPARE } from '../workbench/slices';

interface CompareChoices {
  /** The user's choice of devices, with the reference first. */
  readonly keys?: readonly string[];
  /** Oclgrind, where it is not among the devices. It is slow, so this is not stored. */
  readonly simulator?: boolean;
  readonly tolerance: Partial<Tolerance>;
}

export const useCompareChoices = createPersisted<CompareChoices>(COMPARE, { tolerance: {} });

/** The keys of the devices to compare, with the reference first. */
export function chosenKeys(): readonly string[] {
  const { listing: { devices = [] } = {}, pickedKey } = useDevices.getState();
  const { keys } = useCompareChoices.getState();
  if (keys) return keys.filter((key) => devices.some((device) => device.key === key));
  const job = activeJob();
  const { matches } = applyFilter(devices, (job && outlineOf(job).deviceFilter) ?? '');
  const picked = devices.filter(({ key }) => key === pickedKey);
  return [...new Set([...picked, ...usualDevices(matches)])].map(({ key }) => key);
}

export function useChosenKeys(): readonly string[] {
  useDevices();
  useJobFilter();
  useCompareChoices(({ keys }) => keys);
  return chosenKeys();
}

const without = (key: string) => chosenKeys().filter((other) => other !== key);

export const setChosen = (key: string, chosen: boolean): void =>
  useCompareChoices.setState({ keys: chosen ? [...without(key), key] : without(key) });

export const setReference = (key: string): void =>
  useCompareChoices.setState({ keys: [key, ...without(key)] });

/** Until the user chooses, the reference follows the toolbar's device. This ends that. */
export const keepChosen = (): void => useCompareChoices.setState({ keys: chosenKeys() });

export function addSimulator(): void {
  const listed = useDevices.getState().listing?.devices.find(({ simulator }) => simulator);
  if (listed) setChosen(listed.key, true);
  else useCompareChoices.setState({ simulator: true });
}

/** Of the devices that a job accepts. A simulator is slow, so it only makes up a pair. */
function usualDevices(matching: readonly ListedDevice[]): readonly ListedDevice[] {
  const real = matching.filter(({ simulator }) => !simulator);
  return real.length > 1 ? real : matching;
}
