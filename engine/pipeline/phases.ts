import type { Problem } from '../../shared/problem';
import type { RunProgress } from '../../shared/task';
import { endingOf, type Ending } from '../supervisor/exits';

/** How a problem speaks of the kernels until it is known which one it was. */
export const ANY_KERNEL = 'the kernels';

/** The phases in which the user's kernels may be at work. */
const ACTIVITIES: Partial<Record<RunProgress['phase'], string>> = {
  running: `running ${ANY_KERNEL}`,
  checking: 'checking the expectations',
};

const BAD_INDEX =
  'The usual cause is an index outside a buffer. Compare the global size with the buffers, and guard with if (i < n).';
const ENDLESS =
  'Look for a loop that never ends or a barrier that some work-items skip, or allow more time.';

const BY_ENDING: Partial<Record<Ending, string>> = {
  access: BAD_INDEX,
  abort: BAD_INDEX,
  stack: 'Look for large private arrays, or a function that calls itself.',
  division: 'Look for a / or % whose divisor can be 0, or the least integer divided by -1.',
  trap: 'Compilers emit a trap for undefined behaviour, such as a function that ends without its return.',
};

/** Nothing where the kernel may well be innocent, or the problem names its own cause. */
function usualCause(problem: Problem): string | undefined {
  if (problem.kind === 'timeout') return problem.call ? undefined : ENDLESS;
  if (problem.kind !== 'crash') return undefined;
  const ending = problem.call ? 'access' : endingOf(problem);
  return ending && BY_ENDING[ending];
}

export const activityIn = (phase: RunProgress['phase']): string =>
  ACTIVITIES[phase] ?? 'preparing the buffers';

/** Adds the usual causes to a crash or a timeout that came while the user's kernels were at work. */
export const withPhaseHints = (problems: readonly Problem[], phase: RunProgress['phase']) =>
  problems.map((problem) => {
    const hint = phase in ACTIVITIES && usualCause(problem);
    return hint ? { ...problem, hints: [hint, ...(problem.hints ?? [])] } : problem;
  });
