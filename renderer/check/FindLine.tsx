import { ScanSearch } from 'lucide-react';
import { lacksLine } from '../../shared/check/model';
import type { Problem } from '../../shared/problem';
import { useProblems } from '../problems/store';
import { TaskButton } from '../tasks/TaskButton';

export function FindLine({ problem }: { problem: Problem }) {
  const fromRun = useProblems(({ bySource }) => bySource.run?.includes(problem));
  if (!fromRun || !lacksLine(problem)) return null;
  return (
    <TaskButton command="check.findLine" icon={ScanSearch}>
      Find the line
    </TaskButton>
  );
}
