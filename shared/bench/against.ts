import { plural } from '../format';
import type { Comparison, Turns } from './comparison';
import type { BenchReport, Measurement } from './model';

/** The other version of a Bench, as it ran in turns with the job. */
export interface Against {
  /** `#3`, or a file as the user wrote it. */
  readonly name: string;
  /** Present if it came from the job's history. */
  readonly entry?: number;
  readonly measurement: Measurement;
  /** From it to the job. */
  readonly comparison: Comparison;
}

export interface AgainstReport extends BenchReport {
  readonly against?: Against;
}

const OUTPUTS: Record<Turns['outputs'], string> = {
  identical: ' The outputs are identical.',
  close: ' The outputs are close.',
  different: '',
};

/** How a comparison was made. */
export function describeTurns({ turns }: Comparison): string {
  if (turns) return `Measured in turns: ${plural(turns.pairs, 'pair')}.${OUTPUTS[turns.outputs]}`;
  return "Measured apart: the machine's load may have differed, and the outputs were not compared.";
}
