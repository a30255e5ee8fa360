import { Check, CircleAlert, Square } from 'lucide-react';
import { formatDuration } from '../../shared/format';
import { isError } from '../../shared/problem';
import { OUT_OF_DATE, useEditedSince } from '../job/edited';
import { useJob } from '../job/store';
import { useProblems } from '../problems/store';
import { Spinner } from '../ui/Spinner';
import { useTurn } from './turns';

function BuildStatus() {
  const { building, build } = useJob();
  const failed = useProblems(({ problems, bySource }) =>
    // A host file's other strings are no part of the job.
    problems.some((p) => p.kind === 'build' && isError(p) && !bySource.strings?.includes(p)),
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

const ICONS = {
  done: <Check size={13} aria-hidden />,
  failed: <CircleAlert size={13} aria-hidden />,
  stopped: <Square size={11} aria-hidden />,
};

export function TaskStatus() {
  const running = useTurn((turn) => turn.running);
  const lasting = useTurn((turn) => turn.lasting);
  const activity = useTurn((turn) => (turn.lasting ? turn.activity : 'Starting'));
  const outcome = useTurn((turn) => turn.outcome);
  const jobPath = useJob((job) => job.jobPath);
  const ended = !running && outcome?.jobPath === jobPath ? outcome : undefined;
  const edited = useEditedSince(ended?.texts);
  const tone = edited ? undefined : ended?.tone;
  return (
    <>
      <BuildStatus />
      <span className={`status-item ${tone ?? ''}`} role="status" aria-label="Run status">
        {lasting ? <Spinner /> : tone && ICONS[tone]}
        <span className="ellipsis">
          {running ? activity : ended?.text}
          {edited && OUT_OF_DATE}
        </span>
      </span>
    </>
  );
}
