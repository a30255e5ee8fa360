import { type EventKind, kindOf } from '../../shared/trace/events';
import type { Trace } from '../../shared/trace/model';

/** How each kind of event is named and coloured. */
export const KINDS: Readonly<Record<EventKind, { title: string; token: string }>> = {
  kernel: { title: 'Kernel', token: '--chart-1' },
  write: { title: 'Write', token: '--chart-2' },
  read: { title: 'Read', token: '--chart-3' },
  copy: { title: 'Copy', token: '--chart-4' },
  fill: { title: 'Fill', token: '--chart-5' },
  map: { title: 'Map', token: '--chart-6' },
  sync: { title: 'Sync', token: '--chart-7' },
  other: { title: 'Other', token: '--chart-8' },
  build: { title: 'Build', token: '--host-build' },
  work: { title: 'Host work', token: '--host-work' },
  wait: { title: 'Host wait', token: '--host-wait' },
};

/** How strong a kind's colour is in each phase before running. */
export const WAIT_OPACITY = { queued: 0.18, submitted: 0.42 };

export function kindsIn({ commands, host }: Trace): EventKind[] {
  const present = new Set([...commands, ...(host?.commands ?? [])].map(kindOf));
  return (Object.keys(KINDS) as EventKind[]).filter((kind) => present.has(kind));
}
