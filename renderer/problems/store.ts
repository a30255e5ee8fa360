import { create } from 'zustand';
import { isError, type Problem } from '../../shared/problem';

interface ProblemsState {
  /** By what found them: `build`, `run`, `devices`. */
  readonly bySource: Readonly<Record<string, readonly Problem[]>>;
  /** Each problem once, errors first. */
  readonly problems: readonly Problem[];
}

export const useProblems = create<ProblemsState>(() => ({ bySource: {}, problems: [] }));

const identityOf = ({ file, line, column, message }: Problem) =>
  JSON.stringify([file, line, column, message]);

/** Replaces all that `source` reported before. */
export function setProblems(source: string, found: readonly Problem[]): void {
  const before = useProblems.getState().bySource;
  if (!found.length && !before[source]?.length) return;
  const bySource = { ...before, [source]: found };
  const all = Object.values(bySource).flat();
  const problems = [...new Map(all.map((problem) => [identityOf(problem), problem])).values()];
  problems.sort((a, b) => Number(isError(b)) - Number(isError(a)));
  useProblems.setState({ bySource, problems });
}
