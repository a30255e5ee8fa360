import type { Device } from '../../../../native-bridge';
import { powerOfTwoUpTo } from '../../../../shared/sizes';

const MIB = 2 ** 20;

/** Each work-item moves `each` vectors of `width` words, `local` vectors apart. */
export interface MemoryShape {
  readonly width: number;
  readonly each: number;
  readonly local: number;
}

/** Each work-item advances `chains` independent vectors, `depth` times in a pass of its loop. */
export interface ArithmeticShape {
  readonly width: number;
  readonly chains: number;
  readonly depth: number;
  readonly local: number;
}

/** How much work suits a device, and the kernels that may be its fastest. */
export interface Plan {
  /** Far more than its caches hold. */
  readonly memoryBytes: number;
  readonly transferBytes: number;
  readonly reads: readonly MemoryShape[];
  readonly writes: readonly MemoryShape[];
  readonly arithmetic: readonly ArithmeticShape[];
  readonly groupsPerUnit: number;
  /** For the samples of one figure. */
  readonly seconds: number;
}

const GPU: Plan = {
  memoryBytes: 4096 * MIB,
  transferBytes: 128 * MIB,
  reads: [
    { width: 1, each: 32, local: 256 },
    { width: 4, each: 4, local: 256 },
    { width: 4, each: 256, local: 256 },
  ],
  writes: [
    { width: 1, each: 4, local: 256 },
    { width: 4, each: 1, local: 256 },
  ],
  arithmetic: [
    { width: 1, chains: 4, depth: 32, local: 256 },
    { width: 1, chains: 8, depth: 128, local: 256 },
    { width: 4, chains: 2, depth: 32, local: 256 },
  ],
  groupsPerUnit: 64,
  seconds: 0.25,
};

const CPU: Plan = {
  memoryBytes: 512 * MIB,
  transferBytes: 64 * MIB,
  reads: [
    { width: 16, each: 1024, local: 1 },
    { width: 16, each: 16, local: 256 },
  ],
  writes: [
    { width: 16, each: 1, local: 256 },
    { width: 4, each: 1, local: 256 },
  ],
  // Enough chains to hide the latency, yet few enough for the registers: AVX-512, AVX2, NEON,
  // and a driver that puts work-items in the lanes.
  arithmetic: [
    { width: 16, chains: 12, depth: 4, local: 16 },
    { width: 8, chains: 12, depth: 4, local: 16 },
    { width: 4, chains: 12, depth: 4, local: 16 },
    { width: 1, chains: 12, depth: 4, local: 16 },
  ],
  groupsPerUnit: 32,
  seconds: 0.2,
};

const SIMULATOR: Plan = {
  memoryBytes: MIB / 16,
  transferBytes: MIB,
  reads: [{ width: 16, each: 8, local: 16 }],
  writes: [{ width: 16, each: 1, local: 16 }],
  arithmetic: [{ width: 16, chains: 2, depth: 8, local: 4 }],
  groupsPerUnit: 2,
  seconds: 0.01,
};

export function planFor(device: Device): Plan {
  const plan = device.simulator ? SIMULATOR : device.types.includes('cpu') ? CPU : GPU;
  // An integrated GPU's buffers may come from Electron's allocator, which dies at 2 GiB.
  const shared = device.getAllInfo().CL_DEVICE_HOST_UNIFIED_MEMORY ? CPU.memoryBytes : Infinity;
  const room = powerOfTwoUpTo(Math.min(shared, device.maxAllocation, device.globalMemory / 4));
  return {
    ...plan,
    memoryBytes: Math.min(plan.memoryBytes, room),
    transferBytes: Math.min(plan.transferBytes, room / 2),
  };
}
