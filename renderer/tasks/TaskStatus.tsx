import { Check, CircleAlert, Square } from 'lucide-react';
import { useJob } from '../job/store';
import { Spinner } from '../ui/Spinner';
import { useTurn } from './turns';

const ICONS = {
  done: <Check size={13} aria-hidden />,
  failed: <CircleAlert size={13} aria-hidden />,
  stopped: <Square size={11} aria-hidden />,
};

export function TaskStatus() {
  const { running, activity, outcome } = useTurn();
  const jobPath = useJob((job) => job.jobPath);
  const ended = !running && outcome?.jobPath === jobPath ? outcome : undefined;
  return (
    <span className={`status-item ${ended?.tone ?? ''}`} role="status" aria-label="Run status">
      {running ? <Spinner /> : ended && ICONS[ended.tone]}
      {running ? activity : ended?.text}
    </span>
  );
}
