import type { ComponentProps } from 'react';
import { useDocuments } from '../documents/store';
import { useJob } from '../job/store';
import { CommandButton } from '../workbench/CommandButton';
import { useRun } from '../run/store';

export const canStartTask = (): boolean =>
  !useRun.getState().running && !!useDocuments.getState().active;

/** For a command that starts a task on the active job. */
export function TaskButton({ disabled, ...rest }: ComponentProps<typeof CommandButton>) {
  const running = useRun((run) => run.running);
  const hasJob = useJob((job) => !!job.jobPath);
  return <CommandButton {...rest} disabled={disabled || running || !hasJob} />;
}
