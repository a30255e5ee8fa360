import { plural } from '../format';
import type { Gpu } from './gpus';

/** What a kernel takes. */
export interface Use {
  readonly registers?: number | null;
  /** AMD's, which a wave has once. */
  readonly scalarRegisters?: number;
  /** Of one work-group, with its `__local` arguments. */
  readonly localBytes: number;
  /** In a wave, where the compiler chose. */
  readonly lanes?: number;
  /** If this is not known, a work-group of several waves is taken to have one. */
  readonly barrier?: boolean;
}

export type OccupancyLimit =
  'registers' | 'local memory' | 'registers and local memory' | 'work-group size' | 'nothing';

export interface Occupancy {
  readonly groupSize: number;
  /** `waves` over `maxWaves`. It is 0 where not even one work-group fits. */
  readonly occupancy: number;
  /** That one compute unit holds at a time. */
  readonly groups: number;
  readonly waves: number;
  readonly maxWaves: number;
  readonly limitedBy: OccupancyLimit;
}

const roundUp = (value: number, step: number) => Math.ceil(value / step) * step;

function groupsInLocalMemory(gpu: Gpu, bytes: number): number {
  if (bytes > gpu.maxGroupLocalBytes) return 0;
  const [steps, asked] = [gpu.localSteps, bytes + (gpu.localReserved ?? 0)];
  if (!asked) return Infinity;
  const share = typeof steps === 'number' ? roundUp(asked, steps) : steps.find((s) => s >= asked)!;
  return Math.floor(gpu.localBytes / share);
}

function wavesInRegisters(gpu: Gpu, { registers, scalarRegisters }: Use): number {
  const vector = gpu.registers / roundUp(registers ?? 0, gpu.registerStep);
  const scalar = (gpu.scalarRegisters ?? Infinity) / (scalarRegisters ?? 0);
  return gpu.schedulers * Math.floor(Math.min(vector, scalar));
}

/** The most that a compute unit can hold. A launch with few work-groups reaches less. */
export function occupancyOf(gpu: Gpu, use: Use, groupSize: number): Occupancy {
  const each = Math.ceil(groupSize / (use.lanes ?? gpu.lanes));
  const maxWaves = gpu.schedulers * gpu.wavesEach;
  const bySize = Math.min(
    groupSize > gpu.maxGroupSize ? 0 : Math.floor(maxWaves / each),
    gpu.groups ?? Infinity,
    (use.barrier ?? each > 1) ? (gpu.barriers ?? Infinity) : Infinity,
  );
  const byRegisters = Math.floor(wavesInRegisters(gpu, use) / each);
  const byLocal = groupsInLocalMemory(gpu, use.localBytes);
  const groups = Math.min(bySize, byRegisters, byLocal);
  const waves = groups * each;

  let limitedBy: OccupancyLimit = byRegisters < byLocal ? 'registers' : 'local memory';
  if (byRegisters === byLocal) limitedBy = 'registers and local memory';
  if (groups === bySize) limitedBy = waves === maxWaves ? 'nothing' : 'work-group size';
  return { groupSize, occupancy: waves / maxWaves, groups, waves, maxWaves, limitedBy };
}

const USUAL_SIZES = [16, 32, 64, 96, 128, 192, 256, 384, 512, 768, 1024];

/** At the usual sizes that fill whole waves, if the kernel took the same at each. */
export const occupancyBySize = (gpu: Gpu, use: Use, most = gpu.maxGroupSize): Occupancy[] =>
  USUAL_SIZES.filter((size) => size <= most && size % (use.lanes ?? gpu.lanes) === 0).map((size) =>
    occupancyOf(gpu, use, size),
  );

export const occupancyPercent = (share: number): string => `${Math.round(share * 100)}%`;

/** `50% at 256 work-items, limited by registers` */
export function occupancyText({
  occupancy,
  groupSize,
  limitedBy,
}: Pick<Occupancy, 'occupancy' | 'groupSize' | 'limitedBy'>): string {
  const size = plural(groupSize, 'work-item');
  if (!occupancy)
    return `a work-group of ${size} does not fit, because of its ${limitedBy.replace('work-group ', '')}`;
  const limit = limitedBy === 'nothing' ? '' : `, limited by ${limitedBy}`;
  return `${occupancyPercent(occupancy)} at ${size}${limit}`;
}
