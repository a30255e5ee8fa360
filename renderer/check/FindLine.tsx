import { ScanSearch } from 'lucide-react';
import type { Problem } from '../../shared/problem';
import { useProblems } from '../problems/store';
import { TaskButton } from '../tasks/TaskButton';

/** A real device can tell that a kernel went wrong, but not where. */
const lacksLine = ({ kind, occurrences }: Problem) =>
  kind === 'crash' || (kind === 'out-of-bounds' && !occurrences);

export function FindLine({ problem }: { problem: Problem }) {
  const fromRun = useProblems(({ bySource }) => bySource.run?.includes(problem));
  if (!fromRun || !lacksLine(problem)) return null;
  return (
    <TaskButton command="check.findLine" icon={ScanSearch}>
      Find the line
    </TaskButton>
  );
}
