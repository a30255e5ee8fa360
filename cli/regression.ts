import type { Baseline } from '../shared/bench/baseline';
import {
  compareKernels,
  compareWithBaseline,
  rowsOf,
  whyUnlike,
  type Comparison,
} from '../shared/bench/comparison';
import { formatChange } from '../shared/bench/text';
import { formatDuration } from '../shared/format';
import { problem, type Problem } from '../shared/problem';
import type { Drift } from '../shared/statistics/verdict';

const RENEW = 'If that is as it should be, save a new baseline with --save-baseline.';

function whyNoKernel({ kernels }: Baseline, comparison: Comparison): string | undefined {
  if (rowsOf(comparison).length) return undefined;
  const names = kernels.map(({ name }) => name).join(', ');
  return `None of the baseline's kernels was measured. It has: ${names}.`;
}

/** An error for whatever is slower than its baseline, and a warning where something may hide that. */
export function findRegressions(
  before: Baseline,
  after: Baseline,
  drift: Drift,
): { comparison?: Comparison; problems: Problem[] } {
  const comparison = compareWithBaseline(before, after, drift);
  const obstacle = whyUnlike(before, after) ?? whyNoKernel(before, comparison);
  if (obstacle) return { problems: [problem('input', obstacle, { hints: [RENEW] })] };

  const otherData = rowsOf(comparison)[0]!.verdict === 'incomparable';
  const hints = [...comparison.differences, RENEW];
  const problems = rowsOf(compareKernels(before, after, drift)).flatMap((row) => {
    const times = `${formatDuration(row.afterNs)} against ${formatDuration(row.beforeNs)}`;
    const figures = `${row.name}, ${times}, ${formatChange(row)}.`;
    const lead = otherData ? 'Longer than the baseline, on other data' : 'Slower than the baseline';
    if (row.verdict === 'slower') return problem('mismatch', `${lead}: ${figures}`, { hints });
    if (otherData || row.verdict !== 'unclear' || row.interval[1] <= 1 + drift.relative) return [];
    return problem('mismatch', `Too noisy to rule out a regression: ${figures}`, {
      severity: 'warning',
      hints: ['Measure a larger size, take more samples, or use a quieter machine.'],
    });
  });
  if (otherData && !problems.length) {
    const message = "The work differs from the baseline's, so a regression can't be ruled out.";
    problems.push(problem('mismatch', message, { severity: 'warning', hints }));
  }
  return { comparison, problems };
}
