import type * as z from 'zod';
import { create } from 'zustand';
import { hostOfKey, slurmNameOf } from '../../shared/device/host-name';
import type { HostChange, HostStatus } from '../../shared/host';
import { call } from '../ipc';
import type { HOSTS } from '../workbench/slices';

interface HostsState extends z.output<typeof HOSTS.schema> {
  /** Of the hosts that are switched on. */
  readonly statuses: ReadonlyMap<string, HostStatus>;
}

export const useHosts = create<HostsState>(() => ({ hosts: [], statuses: new Map() }));

export const isSwitchedOn = (name: string | undefined): boolean =>
  useHosts.getState().hosts.some((host) => host.name === name && host.connect);

export function recordChange({ name, ...change }: HostChange): void {
  if (!isSwitchedOn(name)) return;
  useHosts.setState(({ statuses }) => ({
    statuses: new Map(statuses).set(name, {
      state: 'connecting',
      ...statuses.get(name),
      ...change,
    }),
  }));
}

/** What a task's request says of where it runs. */
export interface DevicesInUse {
  readonly deviceKey?: string;
  readonly deviceKeys?: readonly string[];
  readonly allHosts?: boolean;
}

/** Gives Slurm back the nodes of a task that was stopped. */
export async function releaseHosts({
  deviceKey,
  deviceKeys,
  allHosts,
}: DevicesInUse): Promise<void> {
  const used = (deviceKeys ?? [deviceKey]).map((key) => hostOfKey(key));
  const names = [...useHosts.getState().statuses.keys()].filter(
    (name) => slurmNameOf(name) && (allHosts || used.includes(name)),
  );
  if (names.length) await call('hosts.release', { names });
}

export function forgetStatus(name: string): void {
  const statuses = new Map(useHosts.getState().statuses);
  statuses.delete(name);
  useHosts.setState({ statuses });
}
