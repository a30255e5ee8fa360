import { formatCount, plural } from '../../shared/format';
import { problem, type Problem } from '../../shared/problem';
import { volumeOf } from '../../shared/sizes';
import { listOf } from '../../shared/text/quote';
import type { LaunchedStep, Overrun } from './model';

const isBefore = ({ first }: Overrun): boolean => first < 0;

/** `Kernel blur`, `Kernel blur or sharpen` */
export function whoOf(steps: readonly LaunchedStep[]): string {
  const names = [...new Set(steps.map(({ kernel }) => kernel))];
  return names.length ? `Kernel ${listOf(names, 'or')}` : 'A kernel';
}

function causesOf(overrun: Overrun, step: LaunchedStep | undefined): string[] {
  const { buffer, length } = overrun;
  if (isBefore(overrun)) return ['Look for an index such as i - 1 at the first work-item.'];
  const items = step ? volumeOf(step.global) : 0;
  if (items <= length)
    return [`Compare the pitch and the bounds in the kernel with ${buffer}'s shape.`];
  const launch = `The launch has ${plural(items, 'work-item')}.`;
  const guard = 'those beyond the data do nothing, as with if (i < n).';
  // A histogram or a reduction has more work-items than elements too, and no guard of that kind helps it.
  if (overrun.last === items - 1) return [`${launch} Have ${guard}`];
  return [
    `${launch} If each writes an element of its own, have ${guard} If not, look at how the index is computed.`,
  ];
}

/** `suspects` are the steps that could have done it. */
export function overrunProblem(overrun: Overrun, suspects: readonly LaunchedStep[]): Problem {
  const { buffer, length, count, first, last, beyond } = overrun;
  const step = suspects.length === 1 ? suspects[0] : undefined;
  const before = isBefore(overrun);
  const distance = before ? -first : last - length + 1;
  const amount = `${beyond ? 'at least ' : ''}${plural(count, 'element')}`;
  const [from, to] = [first, last].map(formatCount);
  const indices =
    count === 1
      ? `index ${from}`
      : `${count > last - first ? '' : 'among '}indices ${from} to ${to}`;
  const far = distance > count ? `, as far as ${formatCount(distance)} outside` : '';
  const message =
    `${whoOf(suspects)} wrote ${amount} ${before ? 'before the start' : 'past the end'} of ${buffer}, ` +
    `which has ${formatCount(length)}: ${indices}${far}.`;
  const edge =
    'The writes reach the far edge of the guard band, so other results may be wrong too.';
  return problem('out-of-bounds', message, {
    path: step?.path ?? ['buffers', buffer],
    hints: [...causesOf(overrun, step), ...(beyond ? [edge] : [])],
    overrun: { buffer, kernel: step?.kernel, count, first, last, distance },
  });
}

/** What runs off the end of one band enters the next buffer's from outside: that is one mistake. */
export function withoutSpill(overruns: readonly Overrun[]): readonly Overrun[] {
  const spills = overruns.some((overrun) => overrun.beyond && !isBefore(overrun));
  return spills ? overruns.filter((overrun) => !(overrun.beyond && isBefore(overrun))) : overruns;
}
