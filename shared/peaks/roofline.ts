import { formatDuration, formatNumber, formatRate } from '../format';
import type { Figures } from './model';

export const PRECISIONS = ['fp32', 'fp64'] as const;
export type Precision = (typeof PRECISIONS)[number];

/** One launch of a kernel: its time, and its work as far as the job counts it. */
export interface Workload {
  readonly name: string;
  readonly ns: number;
  readonly bytes?: number;
  readonly flops?: number;
  readonly precision: Precision;
}

export interface Roofs {
  readonly bytesPerSecond: number;
  readonly flopsPerSecond: number;
  /** In FLOP/B: below it memory is the limit, and above it arithmetic. */
  readonly ridge: number;
}

export const BOUNDS = {
  memory: 'Memory-bound',
  compute: 'Compute-bound',
  launch: 'Launch-bound',
  cache: 'Above the memory roof',
  unknown: 'Bound unknown',
} as const;

export interface Placement extends Workload {
  readonly bound: keyof typeof BOUNDS;
  /** In FLOP/B. Present if both counts are, and above zero. */
  readonly intensity?: number;
  /** The part of its roof that it reaches: 1 is all. */
  readonly share?: number;
  /** What bounds it, with the numbers, and what to try. */
  readonly verdict: string;
}

/** A share from which a roof surely is what holds a kernel back. */
const NEAR = 0.6;
/** Past this, a kernel is above its roof by more than the noise in the two figures. */
const ABOVE = 1.05;
/** A launch of less than so many shortest kernels is mostly overhead. */
const SHORT = 3;

export function roofsOf(figures: Figures, precision: Precision): Roofs | undefined {
  const rates = [figures.readBandwidth, figures.writeBandwidth, figures.copyBandwidth];
  const bytesPerSecond = Math.max(...rates.map((figure) => figure?.value ?? 0));
  const flopsPerSecond = figures[precision]?.value;
  if (!bytesPerSecond || !flopsPerSecond) return undefined;
  return { bytesPerSecond, flopsPerSecond, ridge: flopsPerSecond / bytesPerSecond };
}

export const formatIntensity = (intensity: number) => `${formatNumber(intensity)} FLOP/B`;
const formatShare = (share: number) => `${formatNumber(share * 100)}%`;

const ADVICE = {
  memory: {
    above:
      'Caches serve its data, or "bytes" counts too much. Bench it with a cold cache, or on more data.',
    near: 'To gain much, move fewer bytes: reuse data, fuse kernels or use narrower types.',
    far: 'Look for strided or scattered access, atomics, or too few work-items.',
  },
  compute: {
    above: 'Either "flops" counts too much, or the compiler has removed some of the work.',
    near: 'To gain much, do fewer operations.',
    far: 'The roof takes independent multiply-adds. Look for divisions, functions, divergence, or more memory traffic than "bytes" counts.',
  },
};

function judge(work: Workload, roofs: Roofs, shortestNs = 0) {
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
    return { bound: 'launch', share: share || undefined, verdict } as const;
  }
  if (!share) {
    const verdict = 'Give its launches "bytes" and "flops" in the job, to place it.';
    return { bound: 'unknown', verdict } as const;
  }
  if (share < NEAR && (bytes === undefined || flops === undefined)) {
    const verdict = `${text} Give its launches "${bytes === undefined ? 'bytes' : 'flops'}" too, to tell what bounds it.`;
    return { bound: 'unknown', share, verdict } as const;
  }
  const advice = ADVICE[side][share > ABOVE ? 'above' : share >= NEAR ? 'near' : 'far'];
  const bound = side === 'memory' && share > ABOVE ? 'cache' : side;
  return { bound, share, verdict: `${text} ${advice}` } as const;
}

/** Places a kernel against a device's peaks, and says what bounds it. */
export function place(work: Workload, figures: Figures): Placement {
  const { ns, bytes, flops, precision } = work;
  const roofs = roofsOf(figures, precision);
  if (!roofs) return { ...work, bound: 'unknown', verdict: `The device has no ${precision} peak.` };
  if (!(ns > 0)) return { ...work, bound: 'unknown', verdict: 'It is too short for the timer.' };
  const intensity = bytes && flops ? flops / bytes : undefined;
  return { ...work, intensity, ...judge(work, roofs, figures.emptyKernel?.value) };
}
