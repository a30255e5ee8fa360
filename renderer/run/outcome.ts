import { formatDuration } from '../../shared/format';
import type { Report, RunReport } from '../../shared/task';
import { totalsOf } from '../../shared/trace/columns';
import type { Outcome } from './store';

/** `result` is what to say if the task went well. */
export const outcomeOf = (task: string, { status }: Report, result = `${task} done`): Outcome =>
  status === 'ok' ? { tone: 'done', text: result } : { tone: 'failed', text: `${task} failed` };

export function describeTime({ trace }: RunReport): string {
  const launches = totalsOf(trace).filter(({ type }) => type === 'CL_COMMAND_NDRANGE_KERNEL');
  if (!launches.length) return 'Done';
  const time = formatDuration(launches.reduce((sum, { ns }) => sum + ns, 0));
  return `Kernel ${time}${trace.clock === 'host' ? ' (host clock)' : ''}`;
}
