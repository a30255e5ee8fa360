import { formatDuration, formatNumber, formatRate } from '../format';
import type { Figures } from './model';
import { hasNoisyRoofs } from './noise';

export const PRECISIONS = ['fp32', 'fp64'] as const;
export type Precision = (typeof PRECISIONS)[number];

/** One launch of a kernel: its time, and its work as far as the job counts it. */
export interface Workload {
  readonly name: string;
  readonly ns: number;
  readonly bytes?: number;
  readonly flops?: number;
  readonly precision: Precision;
  /** The caches were emptied before it ran. */
  readonly cold?: boolean;
}

export interface Roofs {
  readonly bytesPerSecond: number;
  readonly flopsPerSecond: number;
  /** In FLOP/B: below it memory is the limit, and above it arithmetic. */
  readonly ridge: number;
}

const BOUNDS = {
  memory: 'Memory-bound',
  compute: 'Compute-bound',
  launch: 'Launch-bound',
  cache: 'Above the memory roof',
  neither: 'Far below both roofs',
  unknown: 'Bound unknown',
} as const;

export interface Placement extends Workload {
  readonly bound: keyof typeof BOUNDS;
  /** The figures point to that bound, but leave room for another. */
  readonly tentative?: boolean;
  /** In FLOP/B. Present if both counts are, and above zero. */
  readonly intensity?: number;
  /** The part of its roof that it reaches: 1 is all. */
  readonly share?: number;
  /** What bounds it, with the numbers, and what to try. */
  readonly verdict: string;
}

/** A share from which a roof surely is what holds a kernel back. */
const NEAR = 0.6;
/** Under this share, a roof accounts for too little of the time to be named. */
const FAR = 0.3;
/** Past this, a kernel is above its roof by more than the noise in the two figures. */
const ABOVE = 1.05;
/** A launch of less than so many shortest kernels is mostly overhead. */
const SHORT = 2;
/** Less than this may stay in a last-level cache. Drivers misreport the size of those. */
const CACHE_BYTES = 64 * 2 ** 20;

export function roofsOf(figures: Figures, precision: Precision): Roofs | undefined {
  const rates = [figures.readBandwidth, figures.writeBandwidth, figures.copyBandwidth];
  const bytesPerSecond = Math.max(...rates.map((figure) => figure?.value ?? 0));
  const flopsPerSecond = figures[precision]?.value;
  if (!bytesPerSecond || !flopsPerSecond) return undefined;
  return { bytesPerSecond, flopsPerSecond, ridge: flopsPerSecond / bytesPerSecond };
}

export const formatIntensity = (intensity: number) => `${formatNumber(intensity)} FLOP/B`;
const formatShare = (share: number) => `${formatNumber(share * 100)}%`;

/** `Memory-bound`, `Perhaps compute-bound` */
export const boundTitle = ({ bound, tentative }: Placement): string =>
  tentative ? `Perhaps ${BOUNDS[bound].toLowerCase()}` : BOUNDS[bound];

const UNCOUNTED =
  'Look for work that the counts leave out (divisions, functions, integer arithmetic), strided or scattered access, atomics, divergence, or too few work-items.';
const NOISY_ROOFS = 'The peaks were measured with noise, so the roofs may be too low.';

function memoryAdvice({ bytes = 0, cold }: Workload, share: number) {
  if (share > ABOVE) {
    const advice = cold
      ? 'Either "bytes" counts too much, or caches serve what it reads twice or writes last.'
      : 'Caches serve its data, or "bytes" counts too much. Bench it with a cold cache, or on more data.';
    return { bound: 'cache', advice } as const;
  }
  if (!cold && bytes < CACHE_BYTES) {
    const advice =
      'Its data may fit in a cache, whose roof is higher. To tell, bench it with a cold cache, or on more data.';
    return { bound: 'memory', tentative: true, advice } as const;
  }
  const advice = 'To gain much, move fewer bytes: reuse data, fuse kernels or use narrower types.';
  return { bound: 'memory', advice } as const;
}

function computeAdvice({ precision }: Workload, share: number) {
  if (share <= ABOVE)
    return { bound: 'compute', advice: 'To gain much, do fewer operations.' } as const;
  const narrower = precision === 'fp64' ? ' it computes in fp32,' : '';
  const advice = `That can't be: "flops" counts too much,${narrower} or the compiler has removed some of the work.`;
  return { bound: 'compute', tentative: true, advice } as const;
}

type Judgement = Pick<Placement, 'bound' | 'tentative' | 'share' | 'verdict'>;

function judge(work: Workload, roofs: Roofs, shortestNs = 0): Judgement {
  const { ns, bytes, flops, precision } = work;
  const against = (count = 0, peak: number, unit: string, roof: string) => {
    const rate = (count / ns) * 1e9;
    const share = rate / peak;
    const text = `${formatRate(rate, unit)} is ${formatShare(share)} of the ${formatRate(peak, unit)} ${roof} peak.`;
    return { share, text };
  };
  const sides = {
    memory: against(bytes, roofs.bytesPerSecond, 'B/s', 'memory'),
    compute: against(flops, roofs.flopsPerSecond, 'FLOP/s', precision),
  };
  const side = sides.memory.share >= sides.compute.share ? 'memory' : 'compute';
  const { share, text } = sides[side];

  if (ns < SHORT * shortestNs && share < NEAR) {
    const verdict = `It runs for ${formatDuration(ns)}, and even the shortest kernel takes ${formatDuration(shortestNs)}. Give each launch more work.`;
    return { bound: 'launch', share: share || undefined, verdict };
  }
  if (!share) {
    const verdict =
      'Give its launches "bytes" and "flops" in the job to place it, or have Bench count them.';
    return { bound: 'unknown', verdict };
  }
  if (share < NEAR && (bytes === undefined || flops === undefined)) {
    const verdict = `${text} Give its launches "${bytes === undefined ? 'bytes' : 'flops'}" too, to tell what bounds it.`;
    return { bound: 'unknown', share, verdict };
  }
  if (share < FAR) {
    const verdict = `${sides.memory.text} ${sides.compute.text} Neither explains the time. ${UNCOUNTED}`;
    return { bound: 'neither', share, verdict };
  }
  if (share < NEAR) {
    const verdict = `${text} That is the nearer roof, and explains only part of the time. ${UNCOUNTED}`;
    return { bound: side, tentative: true, share, verdict };
  }
  const { advice, ...found } = (side === 'memory' ? memoryAdvice : computeAdvice)(work, share);
  return { ...found, share, verdict: `${text} ${advice}` };
}

/** Places a kernel against a device's peaks, and says what bounds it. */
export function place(work: Workload, figures: Figures): Placement {
  const { ns, bytes, flops, precision } = work;
  const roofs = roofsOf(figures, precision);
  if (!roofs) return { ...work, bound: 'unknown', verdict: `The device has no ${precision} peak.` };
  if (!(ns > 0)) return { ...work, bound: 'unknown', verdict: 'It is too short for the timer.' };
  const intensity = bytes && flops ? flops / bytes : undefined;
  // With no timestamps from the driver, a kernel's time includes the round trip.
  const judged = judge(work, roofs, (figures.emptyKernel ?? figures.roundTrip)?.value);
  // Higher roofs would leave a kernel that is far below them further still.
  if (!hasNoisyRoofs(figures) || ['neither', 'unknown'].includes(judged.bound))
    return { ...work, intensity, ...judged };
  const verdict = `${judged.verdict} ${NOISY_ROOFS}`;
  return { ...work, intensity, ...judged, tentative: true, verdict };
}
