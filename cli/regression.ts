import type { Baseline } from '../shared/bench/baseline';
import {
  compareWithBaseline,
  deviceLabel,
  rowsOf,
  type Comparison,
} from '../shared/bench/comparison';
import { formatChange } from '../shared/bench/text';
import { formatDuration } from '../shared/format';
import { problem, type Problem } from '../shared/problem';
import type { Drift } from '../shared/statistics/verdict';

const RENEW = 'If that is as it should be, save a new baseline with --save-baseline.';

/** Why the two can't be held against each other, if they can't. */
function whyIncomparable(
  before: Baseline,
  after: Baseline,
  comparison: Comparison,
): string | undefined {
  const [was, is] = [before, after].map(({ device }) => device && deviceLabel(device));
  if (was && was !== is) return `The baseline was measured on ${was}, not on ${is}.`;
  if (before.cache && before.cache !== after.cache)
    return `The baseline was measured with a ${before.cache} cache, not a ${after.cache} one.`;
  if (rowsOf(comparison).length) return undefined;
  const names = before.kernels.map(({ name }) => name).join(', ');
  return `None of the baseline's kernels was measured. It has: ${names}.`;
}

/** An error for whatever is slower than its baseline, and a warning where noise may hide that. */
export function findRegressions(
  before: Baseline,
  after: Baseline,
  drift: Drift,
): { comparison?: Comparison; problems: Problem[] } {
  const comparison = compareWithBaseline(before, after, drift);
  const obstacle = whyIncomparable(before, after, comparison);
  if (obstacle) return { problems: [problem('input', obstacle, { hints: [RENEW] })] };

  const problems = rowsOf(comparison).flatMap((row) => {
    const times = `${formatDuration(row.afterNs)} against ${formatDuration(row.beforeNs)}`;
    const figures = `${row.name}, ${times}, ${formatChange(row)}.`;
    if (row.verdict === 'slower')
      return problem('mismatch', `Slower than the baseline: ${figures}`, { hints: [RENEW] });
    if (row.verdict !== 'unclear' || row.interval[1] <= 1 + drift.relative) return [];
    return problem('mismatch', `Too noisy to rule out a regression: ${figures}`, {
      severity: 'warning',
      hints: ['Measure a larger size, take more samples, or use a quieter machine.'],
    });
  });
  return { comparison, problems };
}
