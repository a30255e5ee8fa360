import { Check, CircleAlert, Square } from 'lucide-react';
import type { RunProgress } from '../../shared/task';
import { useJob } from '../job/store';
import { Spinner } from '../ui/Spinner';
import { useRun } from '../run/store';

const PHASES: Record<RunProgress['phase'], string> = {
  starting: 'Starting',
  building: 'Waiting for the build',
  preparing: 'Preparing buffers',
  running: 'Running',
  checking: 'Checking results',
  retracing: 'Finding the step at fault',
};

const ICONS = {
  done: <Check size={13} aria-hidden />,
  failed: <CircleAlert size={13} aria-hidden />,
  stopped: <Square size={11} aria-hidden />,
};

export function RunStatus() {
  const { phase, activity, outcome } = useRun();
  const jobPath = useJob((job) => job.jobPath);
  const ended = !phase && outcome?.jobPath === jobPath ? outcome : undefined;
  return (
    <span className={`status-item ${ended?.tone ?? ''}`} role="status" aria-label="Run status">
      {phase ? <Spinner /> : ended && ICONS[ended.tone]}
      {phase ? (activity ?? PHASES[phase]) : ended?.text}
    </span>
  );
}
