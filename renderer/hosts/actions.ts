import { hostOfKey } from '../../shared/device/host-name';
import { problemsOf } from '../../shared/problem';
import { pickDevice, useDevices } from '../devices/store';
import { call } from '../ipc';
import { forgetStatus, recordChange, useHosts } from '../devices/hosts';

/** The latest attempt for each host. An earlier one may still answer, after a Cancel. */
const attempts = new Map<string, object>();

function setSwitch(name: string, connect: boolean): void {
  const { hosts } = useHosts.getState();
  const host = { name, connect };
  const known = hosts.some((other) => other.name === name);
  useHosts.setState({
    hosts: known ? hosts.map((other) => (other.name === name ? host : other)) : [...hosts, host],
  });
}

/** Adds the host if it is new. It is connected at each start, until it is disconnected. */
export async function connectHost(name: string, { rescan = true } = {}): Promise<void> {
  setSwitch(name, true);
  recordChange({ name });
  const attempt = {};
  attempts.set(name, attempt);
  const status = await call('hosts.connect', { name, rescan }).catch((error: unknown) => ({
    state: 'failed' as const,
    problem: problemsOf(error)[0],
  }));
  if (attempts.get(name) === attempt) recordChange({ name, ...status });
}

export async function connectSwitchedOn(options: { rescan: boolean }): Promise<void> {
  const hosts = useHosts.getState().hosts.filter(({ connect }) => connect);
  await Promise.all(hosts.map(({ name }) => connectHost(name, options)));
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
