import { PEAK_NAMES, type Figures, type PeakName, type Peaks } from './model';

/** On an idle device the median sample is within a few percent of the best. */
const STEADY = 0.75;
/** On an idle CPU the arithmetic keeps nearly every core at work. */
const LEAST_CORE_SHARE = 0.6;
/** No device does more in fp64 than in fp32, by more than the two figures' own noise. */
const MOST_FP64 = 1.05;

const ROOFS = ['writeBandwidth', 'readBandwidth', 'copyBandwidth', 'fp32', 'fp64'] as const;

function varied(figures: Figures, names: readonly PeakName[]): boolean {
  return names.some((name) => {
    const { value = 0, median = value } = figures[name] ?? {};
    return median < value * STEADY;
  });
}

function noiseIn(figures: Figures, names: readonly PeakName[]): string | undefined {
  const { fp32, fp64 } = figures;
  if (fp32 && fp64 && fp64.value > fp32.value * MOST_FP64) return 'fp64 came out above fp32';
  if ([fp32, fp64].some((figure) => (figure?.coreShare ?? 1) < LEAST_CORE_SHARE))
    return "The kernels got only part of the cores' time";
  return varied(figures, names) ? 'The samples varied widely' : undefined;
}

/** The sign that other work shared the device, as the start of a sentence. */
export const noiseOf = (figures: Figures): string | undefined => noiseIn(figures, PEAK_NAMES);

export const hasNoisyRoofs = (figures: Figures): boolean => !!noiseIn(figures, ROOFS);

const hasLowerRoof = (some: Figures, other: Figures): boolean =>
  ROOFS.some((name) => (some[name]?.value ?? Infinity) < (other[name]?.value ?? 0) * STEADY);

/** Why a new measurement must not replace an earlier one, if it must not. */
export function whyKeep(earlier: Peaks, later: Peaks): string | undefined {
  const lower = hasLowerRoof(later.figures, earlier.figures);
  // Other work only ever lowers a figure, so a result that is clearly beaten was not quiet either.
  const beaten = !lower && hasLowerRoof(earlier.figures, later.figures);
  if (beaten || noiseOf(earlier.figures) || earlier.computeUnits !== later.computeUnits)
    return undefined;
  const fell = lower && earlier.driverVersion === later.driverVersion;
  return noiseOf(later.figures) ?? (fell ? 'A roof came out far lower than before' : undefined);
}
