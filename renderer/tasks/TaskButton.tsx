import type { ComponentProps } from 'react';
import { useDocuments } from '../documents/store';
import { useJob } from '../job/store';
import { CommandButton } from '../workbench/CommandButton';
import { useTurn } from './turns';

/** The part of a command that starts a task on the active job. */
export const STARTS_TASK = {
  menu: 'Run',
  enabled: () => !useTurn.getState().running && !!useDocuments.getState().active,
} as const;

/** For a command that starts a task on the active job. */
export function TaskButton({ disabled, ...rest }: ComponentProps<typeof CommandButton>) {
  const running = useTurn((turn) => turn.running);
  const lasting = useTurn((turn) => turn.lasting);
  const unable = useJob((job) => !job.jobPath) || !!disabled;
  return <CommandButton {...rest} disabled={unable || running} data-dim={unable || lasting} />;
}
