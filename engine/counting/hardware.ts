import type { DeviceDescription } from '../../shared/device/model';
import type { ModelName } from '../../shared/profile/model';

/** How work-items run together and reach memory. The counts follow from this alone. */
export interface Layout {
  /** The work-items of a warp. */
  readonly lanes: number;
  readonly sectorBytes: number;
  /** The first cache serves one of these in a pass. */
  readonly lineBytes: number;
  /** Of local memory, each 4 bytes wide. 0 where it is ordinary memory. */
  readonly banks: number;
}

/** What things cost. Cycles are those of one compute unit. */
export interface Rates {
  /** Lanes that finish an fp32 instruction in a cycle. */
  readonly fp32Lanes: number;
  /** How many times as long fp64 takes, unless the device's peaks tell. */
  readonly fp64Cost: number;
  /** Bytes of global memory in a cycle, unless the device's peaks tell. */
  readonly memoryBytes: number;
  /** The cache that all units share: its size for each unit, and its cycles for a sector. */
  readonly cacheBytes: number;
  readonly cacheCycles: number;
  /** For a sector of which only a part is written. */
  readonly partialWriteCycles: number;
  /** How long a warp waits for global memory, and for the instruction before. */
  readonly memoryLatency: number;
  readonly instructionLatency: number;
  /** For each atomic operation that waits for another on the same line. */
  readonly atomicCycles: number;
  /** To start a work-group. */
  readonly groupCycles: number;

  readonly launchNs: number;
}

export interface Hardware extends Layout, Rates {
  /** Its counts have been held to a hardware profiler's. */
  readonly checked: boolean;
  readonly vendor?: RegExp;
  /** The device that is modelled when another stands in. */
  readonly reference: { readonly name: string; readonly units: number; readonly clockMHz: number };
  /** Its row among the GPUs, which says how many warps a unit holds. */
  readonly gpu?: string;
}

const KIB = 1024;

const NVIDIA: Hardware = {
  checked: true,
  vendor: /nvidia/i,
  reference: { name: 'an H100', units: 132, clockMHz: 1980 },
  gpu: 'sm_90',
  ...{ lanes: 32, sectorBytes: 32, lineBytes: 128, banks: 32 },
  ...{ fp32Lanes: 128, fp64Cost: 2, memoryBytes: 11.5 },
  ...{ cacheBytes: 256 * KIB, cacheCycles: 1.4, partialWriteCycles: 3.3 },
  ...{ memoryLatency: 800, instructionLatency: 4, atomicCycles: 5 },
  ...{ groupCycles: 155, launchNs: 5000 },
};

/** The other rows have their vendors' layouts, and NVIDIA's costs where they give none. */
export const HARDWARE: Readonly<Record<ModelName, Hardware>> = {
  nvidia: NVIDIA,
  amd: {
    ...NVIDIA,
    checked: false,
    vendor: /\bamd\b|advanced micro/i,
    reference: { name: 'an MI210', units: 104, clockMHz: 1700 },
    gpu: 'gfx90a',
    ...{ lanes: 64, sectorBytes: 64, lineBytes: 64, banks: 32 },
    ...{ fp32Lanes: 64, fp64Cost: 1, memoryBytes: 8, cacheBytes: 80 * KIB },
  },
  intel: {
    ...NVIDIA,
    checked: false,
    vendor: /intel/i,
    reference: { name: 'an Arc A770', units: 32, clockMHz: 2100 },
    gpu: 'dg2',
    ...{ lanes: 16, sectorBytes: 64, lineBytes: 64, banks: 16 },
    ...{ fp32Lanes: 128, fp64Cost: 16, memoryBytes: 7, cacheBytes: 512 * KIB },
  },
  cpu: {
    checked: false,
    reference: { name: 'a CPU of 8 cores', units: 8, clockMHz: 3000 },
    ...{ lanes: 16, sectorBytes: 64, lineBytes: 64, banks: 0 },
    ...{ fp32Lanes: 16, fp64Cost: 2, memoryBytes: 3 },
    ...{ cacheBytes: 2048 * KIB, cacheCycles: 6, partialWriteCycles: 12 },
    ...{ memoryLatency: 0, instructionLatency: 0, atomicCycles: 20 },
    ...{ groupCycles: 30, launchNs: 2000 },
  },
};

/** The model that describes a device, if one does. */
export function modelOf({ types, vendor, simulator }: DeviceDescription): ModelName | undefined {
  if (simulator) return undefined;
  if (!types.includes('gpu')) return types.includes('cpu') ? 'cpu' : undefined;
  return (Object.keys(HARDWARE) as ModelName[]).find((name) => HARDWARE[name].vendor?.test(vendor));
}
