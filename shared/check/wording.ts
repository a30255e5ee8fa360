import { formatCount, plural } from '../format';
import { type CheckProgress, type CheckReport, isFinding, type KernelCounts } from './model';

export function describeProgress(progress: CheckProgress, quick: boolean): string {
  const { phase, workload, kernel, launch = 0 } = progress;
  if (phase === 'building')
    return progress.native ? 'Building with probes' : 'Building in Oclgrind';
  if (phase === 'following') return 'Following faults to the outputs';
  if (!kernel) return 'Preparing buffers';
  const total = workload?.launches ?? 0;
  if (total <= 1 && launch <= 1) return `Checking ${kernel}`;
  const of = !quick && launch <= total ? ` of ${formatCount(total)}` : '';
  return `Checking ${kernel}, launch ${formatCount(launch)}${of}`;
}

export function checkVerdict({ status, stopped, problems, leftOut, native }: CheckReport): string {
  const found = problems.filter(isFinding).length;
  if (found) return `${plural(found, 'finding')}.`;
  if (stopped) return 'Stopped, with no finding so far.';
  if (status === 'failed') return 'The check did not finish.';
  if (leftOut.length) return 'No finding in what was checked.';
  if (native)
    return 'No out-of-bounds access, race, divergent barrier, uninitialised value or fault of arithmetic.';
  return 'No out-of-bounds access, race, divergent barrier or uninitialised value.';
}

export const describeCounts = ({ launches, workItems, instructions }: KernelCounts): string =>
  [
    plural(launches, 'launch', 'launches'),
    plural(workItems, 'work-item'),
    plural(instructions, 'instruction'),
  ].join(', ');
