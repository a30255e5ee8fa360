const KIB = 1024;

export const VENDORS = { amd: 'AMD', intel: 'Intel', nvidia: 'NVIDIA' } as const;
export type Vendor = keyof typeof VENDORS;

/**
 * What one compute unit has to share among work-groups. That unit is NVIDIA's SM, Intel's Xe-core,
 * and AMD's CU or, from RDNA on, its pair of CUs. A wave is a warp, a wavefront or an EU's thread.
 */
interface UnitLimits {
  /** Work-items in a wave, unless the compiler chooses otherwise. */
  readonly lanes: number;
  /** Each has its own registers, and holds whole waves. */
  readonly schedulers: number;
  readonly wavesEach: number;
  /** Of one scheduler, counted as the compiler counts a kernel's. */
  readonly registers: number;
  readonly registerStep: number;
  readonly scalarRegisters?: number;
  readonly localBytes: number;
  /** A work-group's share is a multiple of this number, or one of this list. */
  readonly localSteps: number | readonly number[];
  /** What the driver adds to each work-group's share. */
  readonly localReserved?: number;
  readonly groups?: number;
  /** The most work-groups that have a barrier. */
  readonly barriers?: number;
  readonly maxGroupSize: number;
  readonly maxGroupLocalBytes: number;
}

export interface Gpu extends UnitLimits {
  /** As its compiler names it. */
  readonly name: string;
  /** Some products that have it. */
  readonly title: string;
  readonly vendor: Vendor;
}

const sm = (waves: number, groups: number, localKiB: number, ampere = true): UnitLimits => ({
  ...{ lanes: 32, schedulers: 4, wavesEach: waves / 4, registers: 512, registerStep: 8, groups },
  ...{ localBytes: localKiB * KIB, maxGroupSize: 1024, maxGroupLocalBytes: 48 * KIB },
  ...(ampere ? { localSteps: 128, localReserved: KIB } : { localSteps: 256 }),
});

const GCN: UnitLimits = {
  ...{ lanes: 64, schedulers: 4, wavesEach: 10, registers: 256, registerStep: 4 },
  ...{ scalarRegisters: 800, localBytes: 64 * KIB, localSteps: 512, barriers: 16 },
  ...{ maxGroupSize: 1024, maxGroupLocalBytes: 64 * KIB },
};
const CDNA2 = { ...GCN, wavesEach: 8, registers: 512, registerStep: 8 };
const RDNA1: UnitLimits = {
  ...{ ...GCN, lanes: 32, wavesEach: 20, registers: 1024, registerStep: 8 },
  ...{ scalarRegisters: undefined, localBytes: 128 * KIB, barriers: 32 },
};
const RDNA2 = { ...RDNA1, wavesEach: 16, registerStep: 16, localSteps: 1024 };
const RDNA3 = { ...RDNA2, registers: 1536, registerStep: 24 };

const xe = (engines: number, threads: number, localKiB: number, most: number): UnitLimits => ({
  ...{ lanes: 16, schedulers: engines, wavesEach: threads, barriers: 32, maxGroupSize: most },
  ...{ registers: 128 * threads, registerStep: 128, localBytes: localKiB * KIB },
  ...{ localSteps: [1, 2, 4, 8, 16, 32, 64].map((n) => n * KIB), maxGroupLocalBytes: 64 * KIB },
});
const XE_HPC = {
  ...xe(8, 8, 128, 1024),
  localSteps: [1, 2, 4, 8, 16, 32, 48, 64, 96, 128].map((n) => n * KIB),
  maxGroupLocalBytes: 128 * KIB,
};

/** The sources are in docs/resources.md. */
const ROWS: Record<Vendor, Record<string, [title: string, UnitLimits]>> = {
  amd: {
    gfx900: ['Radeon RX Vega', GCN],
    gfx906: ['Instinct MI50, Radeon VII', GCN],
    gfx908: ['Instinct MI100', GCN],
    gfx90a: ['Instinct MI200', CDNA2],
    gfx942: ['Instinct MI300', CDNA2],
    gfx1010: ['Radeon RX 5700', RDNA1],
    gfx1030: ['Radeon RX 6800, 6900', RDNA2],
    gfx1031: ['Radeon RX 6700', RDNA2],
    gfx1032: ['Radeon RX 6600', RDNA2],
    gfx1035: ['Radeon 680M', RDNA2],
    gfx1100: ['Radeon RX 7900', RDNA3],
    gfx1101: ['Radeon RX 7700, 7800', RDNA3],
    gfx1102: ['Radeon RX 7600', RDNA2],
    gfx1103: ['Radeon 780M', RDNA2],
    gfx1200: ['Radeon RX 9060', RDNA3],
    gfx1201: ['Radeon RX 9070', RDNA3],
  },
  intel: {
    skl: ['HD Graphics 500', xe(8, 7, 64, 256)],
    kbl: ['HD and UHD Graphics 600', xe(8, 7, 64, 256)],
    icllp: ['Iris Plus', xe(8, 7, 64, 256)],
    tgllp: ['Iris Xe', xe(16, 7, 64, 512)],
    dg1: ['Iris Xe MAX', xe(16, 7, 64, 512)],
    dg2: ['Arc A-series', xe(16, 8, 128, 1024)],
    pvc: ['Data Center GPU Max', XE_HPC],
  },
  nvidia: {
    sm_52: ['GTX 900', sm(64, 32, 96, false)],
    sm_60: ['P100', { ...sm(64, 32, 64, false), schedulers: 2, wavesEach: 32, registers: 1024 }],
    sm_61: ['GTX 10', sm(64, 32, 96, false)],
    sm_70: ['V100', sm(64, 32, 96, false)],
    sm_75: ['T4, RTX 20', sm(32, 16, 64, false)],
    sm_80: ['A100', sm(64, 32, 164)],
    sm_86: ['A40, RTX 30', sm(48, 16, 100)],
    sm_89: ['L4, L40, RTX 40', sm(48, 24, 100)],
    sm_90: ['H100, H200', sm(64, 32, 228)],
    sm_100: ['B200', sm(64, 32, 228)],
    sm_120: ['RTX 50', sm(48, 24, 100)],
  },
};

export const GPUS: readonly Gpu[] = (Object.keys(ROWS) as Vendor[]).flatMap((vendor) =>
  Object.entries(ROWS[vendor]).map(([name, [title, limits]]) => ({
    name,
    title,
    vendor,
    ...limits,
  })),
);

/** Names that compilers have for the same compute unit. */
const SAME: readonly (readonly [RegExp, string])[] = [
  [/^(sm_\d+)[af]$/, '$1'],
  [/^(?:acm|dg2)-g1\d$|^ats-m\d+$/, 'dg2'],
  [/^adl-[snp]$|^rkl$/, 'tgllp'],
  [/^(?:cfl|whl|cml)$/, 'kbl'],
];

export function findGpu(name: string): Gpu | undefined {
  const usual = SAME.reduce((text, [pattern, put]) => text.replace(pattern, put), name);
  return GPUS.find((gpu) => gpu.name === usual);
}

/** Whose compiler takes this name, though the table may lack it. */
export function vendorOf(name: string): Vendor | undefined {
  if (/^gfx\d{2,3}[\da-f]$/.test(name)) return 'amd';
  if (/^sm_\d{2,3}[af]?$/.test(name)) return 'nvidia';
  return /^(?:mtl|arl|bmg|lnl|ptl)(?:-\w+)?$/.test(name) ? 'intel' : findGpu(name)?.vendor;
}
