import { formatPath, type JobPath } from '../problem';

/** What one step's launches did in one run. A count is `NaN` where the job doesn't give it. */
export interface StepWork {
  readonly kernel: string;
  readonly path: JobPath;
  bytes: number;
  flops: number;
}

/** A job with more steps that launch than this has a row for each kernel instead. */
export const MAX_STEP_ROWS = 64;

/** The steps whose launches share one row of figures, and the sums of their counts. */
export interface LaunchRow {
  readonly name: string;
  readonly kernel: string;
  /** Of each step, as `formatPath` gives it. */
  readonly steps: readonly string[];
  readonly bytes: number;
  readonly flops: number;
}

export function rowsByKernel(work: readonly StepWork[]): LaunchRow[] {
  const rows = new Map<string, { steps: string[]; bytes: number; flops: number }>();
  for (const { kernel, path, bytes, flops } of work) {
    if (!rows.has(kernel)) rows.set(kernel, { steps: [], bytes: 0, flops: 0 });
    const row = rows.get(kernel)!;
    row.steps.push(formatPath(path));
    row.bytes += bytes;
    row.flops += flops;
  }
  return [...rows].map(([kernel, row]) => ({ name: kernel, kernel, ...row }));
}

/** Two steps may give one kernel very different work, and their mean would describe neither. */
export function rowsByStep(work: readonly StepWork[]): LaunchRow[] {
  if (work.length > MAX_STEP_ROWS) return rowsByKernel(work);
  return work.map(({ kernel, path, bytes, flops }) => {
    const step = formatPath(path);
    const shared = work.filter((other) => other.kernel === kernel).length > 1;
    return { name: shared ? `${kernel} (${step})` : kernel, kernel, steps: [step], bytes, flops };
  });
}
