import * as z from 'zod';
import { formatBytes, formatCount } from '../format';
import { programOf, qualified, unqualified, type KernelInfo } from '../kernel';
import { BASES, resourceFacts } from '../resources/model';
import { jobRequestSchema, type InspectReport } from '../task';

export const assemblyRequestSchema = jobRequestSchema.extend({
  /** A GPU to compile for, in place of the device: `gfx1100`, `sm_90`, `dg2`. */
  target: z.string().optional(),
  /** Asks the driver for the line of each instruction, which makes its binary larger. */
  lines: z.boolean().optional(),
});
export type AssemblyRequest = z.infer<typeof assemblyRequestSchema>;

/** Lines `from` to `to` of a listing, which are instructions, and the line that they came from. */
export interface Stretch {
  readonly from: number;
  readonly to: number;
  readonly file: string;
  readonly line: number;
}

/** One readable form of what the driver compiled. */
export interface Listing {
  /** `PTX`, `LLVM IR`, `Machine code` */
  readonly title: string;
  /** Absent if it covers the whole program. */
  readonly kernel?: string;
  /** Where there are listings of several programs: its name, which is empty for the main one. */
  readonly program?: string;
  readonly text?: string;
  /** In order. Absent if the compiler tells no lines. */
  readonly stretches?: readonly Stretch[];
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
  /** The text of each source and header, by its path. */
  readonly sources: Readonly<Record<string, string>>;
}

export interface AssemblyReport extends InspectReport {
  /** The request's. The report then has no device. */
  readonly target?: string;
  readonly assembly?: Assembly;
}

/** Those that have a kernel's code. */
export const listingsOf = ({ listings }: Assembly, kernel: string | undefined): Listing[] =>
  listings.filter(
    (one) =>
      (!one.kernel ||
        one.kernel === kernel ||
        qualified(programOf(kernel ?? ''), one.kernel) === kernel) &&
      (one.program === undefined || one.program === (programOf(kernel ?? '') ?? '')),
  );

/** A kernel's costs, each with how it is known, and its limits, as labelled text. */
export function kernelFacts(kernel: KernelInfo, report: AssemblyReport): string[][] {
  const resources = report.resources?.[kernel.name];
  const {
    spillStores,
    spillLoads = 0,
    stack,
  } = report.assembly?.resources[unqualified(kernel.name)] ?? {};
  const costs = (resources ? resourceFacts(resources) : []).map(([label, value, basis]) =>
    label === 'Spills' && spillStores
      ? [label, `${value} stored, ${formatBytes(spillLoads)} loaded`, basis]
      : [label, value, basis],
  );
  const basis = BASES[resources?.basis ?? 'driver'];
  const rest = [
    ['Stack', stack === undefined ? '' : formatBytes(stack), basis],
    ['Private memory', formatBytes(kernel.privateMemory), basis],
    ['Work-group limit', formatCount(kernel.workGroupSize)],
    ['Required size', kernel.requiredWorkGroupSize?.join(' × ') ?? ''],
    ['Preferred multiple', formatCount(kernel.preferredMultiple)],
  ];
  return [...costs, ...rest.filter(([, value]) => value)];
}
