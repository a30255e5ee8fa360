import type { Problem } from '../../shared/problem';
import type { RunProgress } from '../../shared/task';

/** How a problem speaks of the kernels until it is known which one it was. */
export const ANY_KERNEL = 'the kernels';

/** The phases in which the user's kernels may be at work. */
const ACTIVITIES: Partial<Record<RunProgress['phase'], string>> = {
  running: `running ${ANY_KERNEL}`,
  checking: 'checking the expectations',
};

const HINTS: Record<string, string> = {
  crash:
    'The usual cause is an index outside a buffer. Compare the global size with the buffers, and guard with if (i < n).',
  timeout:
    'Look for a loop that never ends or a barrier that some work-items skip, or allow more time.',
};

export const activityIn = (phase: RunProgress['phase']): string =>
  ACTIVITIES[phase] ?? 'preparing the buffers';

/** Adds the usual causes to a crash or a timeout that came while the user's kernels were at work. */
export const withPhaseHints = (problems: readonly Problem[], phase: RunProgress['phase']) =>
  problems.map((problem) => {
    const hint = phase in ACTIVITIES && HINTS[problem.kind];
    return hint ? { ...problem, hints: [hint, ...(problem.hints ?? [])] } : problem;
  });
