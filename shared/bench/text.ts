import { formatCount, formatDuration, formatRate, plural, formatPercent } from '../format';
import { correctionNote } from '../trace/clock';
import { STOP_REASONS } from '../statistics/stopping';
import type { Change } from '../statistics/verdict';
import { ALL_KERNELS } from './comparison';
import { WORK_KEYS, type KernelTiming, type Measurement } from './model';

/** `−12.5%`, or `3.20×` once a percentage would be hard to picture. */
export function formatRatio(ratio: number): string {
  if (ratio >= 2)
    return `${ratio < 999.5 ? ratio.toPrecision(3) : formatCount(Math.round(ratio))}×`;
  return `${ratio < 1 ? '−' : '+'}${formatPercent(Math.abs(ratio - 1))}`;
}

/** `−12.5% (−14.1% to −11.0%)` */
export const formatChange = ({ ratio, interval: [low, high] }: Change): string =>
  formatRatio(ratio) + (low < high ? ` (${formatRatio(low)} to ${formatRatio(high)})` : '');

/** `1.21 – 1.24 ms` */
export function formatSpan([low, high]: readonly [number, number]): string {
  const [from, to] = [formatDuration(low), formatDuration(high)];
  const [digits, unit] = from.split(' ');
  return `${to.endsWith(` ${unit}`) ? digits : from} – ${to}`;
}

export interface Figure {
  readonly title: string;
  readonly meaning: string;
  /** Empty where the job does not say enough. */
  text(timing: KernelTiming): string;
}

const rate = (perSecond: number | undefined, unit: string) =>
  perSecond === undefined ? '' : formatRate(perSecond, unit);

/** What the window and the terminal say of a kernel. */
export const FIGURES = {
  median: {
    title: 'Median',
    meaning: 'The time of one launch, or the mean of those in a sample',
    text: ({ medianNs }) => formatDuration(medianNs),
  },
  interval: {
    title: '95% interval',
    meaning: 'Where the median lies while the machine stays as it was',
    text: ({ intervalNs }) => formatSpan(intervalNs),
  },
  noise: {
    title: 'Noise',
    meaning: 'The standard deviation over the mean',
    text: ({ noise }) => formatPercent(noise),
  },
  bandwidth: {
    title: 'Bandwidth',
    meaning: 'The launch\'s "bytes", or else its counted distinct bytes, over the median',
    text: ({ bytesPerSecond }) => rate(bytesPerSecond, 'B/s'),
  },
  compute: {
    title: 'Compute',
    meaning: 'The launch\'s "flops", or else its counted ones, over the median',
    text: ({ flopsPerSecond }) => rate(flopsPerSecond, 'FLOP/s'),
  },
  quartiles: {
    title: 'Middle half',
    meaning: 'From the first quartile to the third',
    text: ({ quartilesNs }) => formatSpan(quartilesNs),
  },
  launches: {
    title: 'Launches',
    meaning: 'In one sample',
    text: ({ launches, sizes }) =>
      launches > 1
        ? `${formatCount(launches)}${sizes ? `, of ${formatCount(sizes)} sizes` : ''}`
        : '',
  },
} satisfies Record<string, Figure>;

/** The figures that at least one of `timings` has. */
export const figuresFor = (timings: readonly KernelTiming[]): Figure[] =>
  Object.values(FIGURES).filter((figure) => timings.some(figure.text));

/** Each step, then the whole sample if that is more than one launch. */
export function timingsOf({ kernels, steps, total }: Measurement): KernelTiming[] {
  const rows = steps ?? kernels;
  const single = rows.length === 1 && rows[0]!.launches === 1;
  return single ? rows : [...rows, { ...total, name: ALL_KERNELS, launches: 1 }];
}

function countingNote({ kernels, steps }: Measurement): string {
  const rows = (steps ?? kernels).filter(({ counted }) => counted);
  const keys = WORK_KEYS.filter((key) =>
    rows.some((row) => row[key] && row.counted!.includes(key)),
  );
  const how = rows.some(({ sampled }) => sampled) ? ', from a sample of the work' : '';
  return keys.length
    ? ` The ${keys.join(' and ')} that the job does not give are counted${how}.`
    : '';
}

/** `412 samples, warm cache. Stopped as the noise had settled.` */
export function describeMethod(measurement: Measurement): string {
  const { total, cache, stoppedBy, result } = measurement;
  const checked = result === 'right' ? ' The results are as expected.' : '';
  const samples = plural(total.samples, 'sample');
  return `${samples}, ${cache} cache. Stopped as ${STOP_REASONS[stoppedBy]}.${checked}${countingNote(measurement)}`;
}

export const SIMULATED_TIMES =
  "This device is a simulator: its times say nothing of real hardware's.";

/** Reasons to doubt a measurement. */
export function caveatsOf(measurement: Measurement, simulator = false): string[] {
  const { clock, result, overlapped, kernels } = measurement;
  return [
    result === 'wrong' && 'The results are wrong, so these times may mean nothing.',
    simulator && SIMULATED_TIMES,
    !!overlapped &&
      'Kernels ran at the same time. They may have slowed each other, and their sum is more than the time that passed.',
    kernels.some(({ medianNs }) => !medianNs) &&
      "A time of 0 is one too short for this device's timer. Measure a larger size.",
    clock === 'host' &&
      "This driver's timestamps are unusable. These times are the host's, and include the cost of a launch.",
    correctionNote(measurement),
  ].filter((text) => text !== false);
}
