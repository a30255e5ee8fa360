import type { DeviceDescription } from '../device/model';
import { correctionNote } from '../trace/clock';
import type { PeakName, Peaks } from './model';
import { noiseOf } from './noise';

type Caveat = (peaks: Peaks, device: DeviceDescription) => string | false;

const CAVEATS: readonly Caveat[] = [
  (_, { simulator, name }) =>
    simulator && `${name} interprets kernels, so these figures say nothing of any hardware.`,
  ({ clock }) =>
    clock === 'host' &&
    "This driver's timestamps are unusable, so the host timed each launch, with its overhead.",
  correctionNote,
  ({ driverVersion: then }, { driverVersion: now }) =>
    then !== now && `These were measured with driver ${then}, and it is now ${now}. Measure again.`,
  ({ computeUnits: then }, { computeUnits: now }) =>
    then !== now && `The device had ${then} compute units then, and has ${now}. Measure again.`,
  ({ figures }, { simulator }) => {
    const noise = !simulator && noiseOf(figures);
    return !!noise && `${noise}, as when other work shares the device. It may do better when idle.`;
  },
];

/** Reasons to distrust a device's peaks, a sentence each. */
export const caveatsOf = (peaks: Peaks, device: DeviceDescription): string[] =>
  CAVEATS.flatMap((caveat) => caveat(peaks, device) || []);

/** Why a finished measurement has no such figure. */
export const whyAbsent = (name: PeakName): string =>
  name === 'fp64' ? 'The device has no fp64' : "Needs the driver's timestamps";
