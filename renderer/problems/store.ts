import { create } from 'zustand';
import { distinctProblems, isError, type Problem } from '../../shared/problem';

interface ProblemsState {
  /** By what found them: `build`, `run`, `devices`. */
  readonly bySource: Readonly<Record<string, readonly Problem[]>>;
  /** Each problem once, errors first. */
  readonly problems: readonly Problem[];
}

export const useProblems = create<ProblemsState>(() => ({ bySource: {}, problems: [] }));

/** Replaces all that `source` reported before. */
export function setProblems(source: string, found: readonly Problem[]): void {
  const before = useProblems.getState().bySource;
  if (!found.length && !before[source]?.length) return;
  const bySource = { ...before, [source]: found };
  const problems = distinctProblems(Object.values(bySource).flat());
  problems.sort((a, b) => Number(isError(b)) - Number(isError(a)));
  useProblems.setState({ bySource, problems });
}
