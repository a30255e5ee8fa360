import { type EventKind, kindOf } from '../../shared/trace/events';
import type { Trace } from '../../shared/trace/model';

/** How each kind of event is named and coloured. No transfer has a kernel's blues and pinks. */
export const KINDS: Readonly<Record<EventKind, { title: string; token: string }>> = {
  kernel: { title: 'Kernel', token: '--kernel-1' },
  write: { title: 'Write', token: '--chart-2' },
  read: { title: 'Read', token: '--chart-3' },
  copy: { title: 'Copy', token: '--copy' },
  fill: { title: 'Fill', token: '--fill' },
  map: { title: 'Map', token: '--map' },
  sync: { title: 'Sync', token: '--chart-8' },
  other: { title: 'Other', token: '--other' },
  build: { title: 'Build', token: '--host-build' },
  work: { title: 'Host work', token: '--host-work' },
  wait: { title: 'Host wait', token: '--host-wait' },
};

/** How strong a kind's colour is in each phase before running. */
export const WAIT_OPACITY = { queued: 0.18, submitted: 0.42 };

export function kindsIn(traces: readonly Trace[]): EventKind[] {
  const all = traces.flatMap(({ commands, host }) => commands.concat(host?.commands ?? []));
  const present = new Set(all.map(kindOf));
  return (Object.keys(KINDS) as EventKind[]).filter((kind) => present.has(kind));
}
