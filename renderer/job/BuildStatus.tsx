import { formatDuration } from '../../shared/format';
import { isError } from '../../shared/problem';
import { useProblems } from '../problems/store';
import { Spinner } from '../ui/Spinner';
import { useJob } from './store';

export function BuildStatus() {
  const { building, build } = useJob();
  const failed = useProblems(({ problems }) =>
    problems.some((problem) => problem.kind === 'build' && isError(problem)),
  );
  if (building) {
    return (
      <span className="status-item">
        <Spinner /> Building
      </span>
    );
  }
  if (failed) return <span className="status-item failed">Build failed</span>;
  return build && <span className="status-item">Built in {formatDuration(build.ms * 1e6)}</span>;
}
