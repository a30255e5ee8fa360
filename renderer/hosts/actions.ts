import { hostOfKey, slurmNameOf } from '../../shared/device/host-name';
import { problemsOf } from '../../shared/problem';
import { pickDevice, useDevices } from '../devices/store';
import { call } from '../ipc';
import { forgetStatus, recordChange, useHosts } from '../devices/hosts';

/** The latest attempt for each host. An earlier one may still answer, after a Cancel. */
const attempts = new Map<string, object>();

const hostNamed = (name: string) => useHosts.getState().hosts.find((host) => host.name === name);

function setSwitch(name: string, connect: boolean, srun?: string): void {
  const { hosts } = useHosts.getState();
  const known = hostNamed(name);
  const host = { ...known, name, connect, ...(srun !== undefined && { srun }) };
  useHosts.setState({
    hosts: known ? hosts.map((other) => (other.name === name ? host : other)) : [...hosts, host],
  });
}

/** Adds the host if it is new. An SSH host is connected at each start, until it is disconnected. */
export async function connectHost(
  name: string,
  { rescan = true, srun }: { rescan?: boolean; srun?: string } = {},
): Promise<void> {
  setSwitch(name, true, srun);
  recordChange({ name });
  const attempt = {};
  attempts.set(name, attempt);
  const status = await call('hosts.connect', { name, rescan, srun: hostNamed(name)?.srun }).catch(
    (error: unknown) => ({
      state: 'failed' as const,
      problem: problemsOf(error)[0],
    }),
  );
  if (attempts.get(name) === attempt) recordChange({ name, ...status });
}

/** Only the user asks Slurm for a node, so at the start those hosts are switched off. */
export async function connectSwitchedOn(options: { rescan: boolean }): Promise<void> {
  const { hosts, statuses } = useHosts.getState();
  const connecting = hosts
    .filter(({ connect }) => connect)
    .map(({ name }) => {
      const state = statuses.get(name)?.state;
      if (!slurmNameOf(name) || state === 'connected') return connectHost(name, options);
      return state ? undefined : disconnectHost(name);
    });
  await Promise.all(connecting);
}

export function disconnectHost(name: string): Promise<void> {
  setSwitch(name, false);
  if (hostOfKey(useDevices.getState().pickedKey) === name) pickDevice();
  forgetStatus(name);
  return call('hosts.disconnect', { name });
}

export function removeHost(name: string): Promise<void> {
  const disconnected = disconnectHost(name);
  useHosts.setState(({ hosts }) => ({ hosts: hosts.filter((host) => host.name !== name) }));
  return disconnected;
}
