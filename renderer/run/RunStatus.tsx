import { Check, CircleAlert, Square } from 'lucide-react';
import { useMemo } from 'react';
import { formatDuration } from '../../shared/format';
import type { RunProgress, RunReport } from '../../shared/task';
import { totalsOf } from '../../shared/trace/columns';
import { Spinner } from '../ui/Spinner';
import { useRun } from './store';

const PHASES: Record<RunProgress['phase'], string> = {
  starting: 'Starting',
  building: 'Waiting for the build',
  preparing: 'Preparing buffers',
  running: 'Running',
  checking: 'Checking results',
  retracing: 'Finding the step at fault',
};

function describeTime({ trace }: RunReport): string {
  const launches = totalsOf(trace).filter(({ type }) => type === 'CL_COMMAND_NDRANGE_KERNEL');
  if (!launches.length) return 'Done';
  const time = formatDuration(launches.reduce((sum, { ns }) => sum + ns, 0));
  return `Kernel ${time}${trace.clock === 'host' ? ' (host clock)' : ''}`;
}

export function RunStatus() {
  const { phase, activity, stopped, report } = useRun();
  const time = useMemo(() => report && describeTime(report), [report]);
  const failed = !phase && !stopped && report?.status === 'failed';

  function describe() {
    if (phase) return { icon: <Spinner />, text: activity ?? PHASES[phase] };
    if (stopped) return { icon: <Square size={11} aria-hidden />, text: 'Stopped' };
    if (failed) return { icon: <CircleAlert size={13} aria-hidden />, text: 'Run failed' };
    return { icon: report && <Check size={13} aria-hidden />, text: time };
  }
  const { icon, text } = describe();
  return (
    <span className={`status-item ${failed ? 'failed' : ''}`} role="status" aria-label="Run status">
      {icon}
      {text}
    </span>
  );
}
