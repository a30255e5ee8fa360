import { formatBytes, formatCount } from '../format';
import type { KernelInfo } from '../kernel';
import type { InspectReport } from '../task';

/** One readable form of what the driver compiled. */
export interface Listing {
  /** `PTX`, `LLVM IR`, `Machine code` */
  readonly title: string;
  /** Absent if it covers the whole program. */
  readonly kernel?: string;
  readonly text?: string;
  /** Why there is no text, and what would give some. */
  readonly missing?: string;
}

/** What the driver's assembler says of a kernel. All but the registers are in bytes. */
export interface KernelResources {
  readonly registers?: number;
  readonly spillStores?: number;
  readonly spillLoads?: number;
  readonly stack?: number;
}

export interface Assembly {
  readonly binary: Uint8Array;
  /** The usual ending of a file of this format: `ptx`. */
  readonly extension: string;
  readonly listings: readonly Listing[];
  /** By kernel, where the driver tells. */
  readonly resources: Readonly<Record<string, KernelResources>>;
}

export interface AssemblyReport extends InspectReport {
  readonly assembly?: Assembly;
}

/** A kernel's limits and costs, as labelled text. */
export function kernelFacts(kernel: KernelInfo, resources: KernelResources = {}): string[][] {
  const { registers, spillStores, spillLoads = 0, stack } = resources;
  const facts = {
    Registers: registers?.toString(),
    Spills:
      spillStores === 0
        ? 'none'
        : spillStores && `${formatBytes(spillStores)} stored, ${formatBytes(spillLoads)} loaded`,
    Stack: stack === undefined ? undefined : formatBytes(stack),
    'Work-group limit': formatCount(kernel.workGroupSize),
    'Required size': kernel.requiredWorkGroupSize?.join(' × '),
    'Preferred multiple': formatCount(kernel.preferredMultiple),
    'Local memory': formatBytes(kernel.localMemory),
    'Private memory': formatBytes(kernel.privateMemory),
  };
  return Object.entries(facts).flatMap(([label, value]) => (value ? [[label, value]] : []));
}
