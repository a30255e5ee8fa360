import { allSteps } from '../../../shared/job/dependencies';
import type { Problem } from '../../../shared/problem';
import { overrunProblem, withoutSpill } from '../../guards/overrun';
import type { Execution } from '../execution';

export interface StrayWrites {
  readonly problems: readonly Problem[];
  /** They went beyond a band, where a CPU driver keeps its own data. */
  readonly spilled: boolean;
}

const SEVERAL = 'Run the job to find which step it was.';

/** What the steps have written to the guard bands, if anything. Their outputs may still be right. */
export function strayWrites({ buffers, launches, request }: Execution): StrayWrites | undefined {
  const overruns = [...(buffers.guards?.inspect().values() ?? [])];
  if (!overruns.length) return undefined;
  // After a swap, any launch may have had the memory.
  const swaps = allSteps(request.job.steps).some(({ step }) => 'swap' in step);
  const steps = launches.steps.map(({ step }) => step);
  const problems = withoutSpill(overruns).map((overrun) => {
    const suspects = steps.filter((step) => swaps || step.buffers.includes(overrun.buffer));
    const found = overrunProblem(overrun, suspects);
    return suspects.length > 1 ? { ...found, hints: [...found.hints!, SEVERAL] } : found;
  });
  return { problems, spilled: overruns.some(({ beyond }) => beyond) };
}
