import type { DeviceDescription } from '../device/model';
import { correctionNote } from '../trace/clock';
import { type Figures, PEAK_NAMES, type PeakName, type Peaks } from './model';

/** On an idle device the median sample is within a few percent of the best. */
const STEADY = 0.75;

const unsteady = (figures: Figures): boolean =>
  PEAK_NAMES.some((name) => {
    const figure = figures[name];
    return figure?.median !== undefined && figure.median < figure.value * STEADY;
  });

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
  ({ figures }, { simulator }) =>
    !simulator &&
    unsteady(figures) &&
    'The samples varied widely, as when other work shares the device. It may do better when idle.',
];

/** Reasons to distrust a device's peaks, a sentence each. */
export const caveatsOf = (peaks: Peaks, device: DeviceDescription): string[] =>
  CAVEATS.flatMap((caveat) => caveat(peaks, device) || []);

/** Why a finished measurement has no such figure. */
export const whyAbsent = (name: PeakName): string =>
  name === 'fp64' ? 'The device has no fp64' : "Needs the driver's timestamps";
