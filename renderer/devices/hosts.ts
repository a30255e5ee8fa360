import type * as z from 'zod';
import { create } from 'zustand';
import type { HostChange, HostStatus } from '../../shared/host';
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

export function forgetStatus(name: string): void {
  const statuses = new Map(useHosts.getState().statuses);
  statuses.delete(name);
  useHosts.setState({ statuses });
}
