import { formatBytes } from '../format';
import { occupancyText, type Occupancy } from './occupancy';

/** What a kernel takes of a compute unit. `null` is a figure that is not known. */
export interface Resources extends Partial<Omit<Occupancy, 'occupancy'>> {
  /** Of a work-item. On Intel's GPUs, of a wave. */
  readonly registers: number | null;
  /** What the code stores to memory for want of registers, for a work-item. */
  readonly spillBytes: number | null;
  /** Of a work-group, with the `__local` arguments that the job gives it. */
  readonly localBytes: number;
  /** From 0 to 1. Always modelled, from the other figures and the limits of `gpu`. */
  readonly occupancy: number | null;
  /** Whether the other figures are the driver's own, or those of `compiler`. */
  readonly basis: 'driver' | 'estimate';
  readonly compiler?: string;
  /** `sm_90` */
  readonly gpu?: string;
  /** The work-items in a wave. */
  readonly lanes?: number;
  /** AMD's, for a wave. */
  readonly scalarRegisters?: number;
  readonly bySize?: readonly Occupancy[];
  /** What was assumed or left out, a sentence each. */
  readonly notes: readonly string[];
}

export const BASES = { driver: 'from the driver', estimate: 'estimated' };

export type ResourceFact = [label: string, value: string, basis: string];

/** The figures that are known, each with how. */
export function resourceFacts(resources: Resources): ResourceFact[] {
  const { registers, scalarRegisters, spillBytes, localBytes, occupancy } = resources;
  const basis = BASES[resources.basis];
  const facts: ResourceFact[] = [];
  const scalar = scalarRegisters ? `, and ${scalarRegisters} scalar` : '';
  if (registers !== null) facts.push(['Registers', `${registers}${scalar}`, basis]);
  if (spillBytes !== null)
    facts.push(['Spills', spillBytes ? formatBytes(spillBytes) : 'none', basis]);
  facts.push(['Local memory', formatBytes(localBytes), basis]);
  if (occupancy !== null)
    facts.push(['Occupancy', occupancyText(resources as Occupancy), 'modelled']);
  return facts;
}
