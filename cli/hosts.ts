import { Option } from 'commander';
import { Task } from '../engine';
import { stoppable } from '../engine/supervisor/failures';
import { LOCAL } from '../shared/device/host-name';
import { transferText, type HostChange } from '../shared/host';
import { ProblemError } from '../shared/problem';
import type { Outcome, Session } from './command';
import { plain, showStatus } from './terminal';

export const HOST_OPTION = new Option(
  '--host <host>',
  `use another machine, over SSH; repeatable, and "${LOCAL}" is this one`,
).argParser((name, names: string[] = []) => [...names, name]);

/** Any command that chooses among devices can choose among a host's. */
export const takesHost = (options: readonly Option[]): boolean =>
  options.some(({ long }) => long === '--device' || long === '--filter');

function showTransfer(change: HostChange): void {
  if (!('transfer' in change)) return;
  showStatus(change.transfer ? plain(transferText(change.name, change.transfer)) : '');
}

/** Gives the command's outcome if a host can't be used: it must not go on with the others alone. */
export async function connectHosts(
  names: readonly string[] | undefined,
  { engine, signal }: Session,
  keepsLocal = false,
): Promise<Outcome | undefined> {
  if (!names) return undefined;
  engine.hosts.listeners.add(showTransfer);
  engine.machines = [...new Set([...(keepsLocal ? [LOCAL] : []), ...names])];
  const hosts = engine.machines.filter((name) => name !== LOCAL);
  const report = await new Task(engine, {}).report(async () => {
    for (const name of hosts) engine.hosts.add(name);
    const listings = Promise.all(hosts.map((name) => engine.hosts.devices(name)));
    const empty = (await stoppable(listings, signal)).find(({ devices }) => !devices.length);
    if (empty) throw new ProblemError(empty.problems);
  });
  return report.status === 'ok' ? undefined : { report, json: { devices: [] } };
}
