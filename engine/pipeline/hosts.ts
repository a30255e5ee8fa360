import { hostOfKey, parseHostName } from '../../shared/device/host-name';
import type { DeviceListing, ListedDevice } from '../../shared/device/model';
import type { HostChange } from '../../shared/host';
import { fail, ProblemError } from '../../shared/problem';
import { SshHost } from '../remote/ssh-host';
import { scanHost } from './listing';
import type { WorkerPool } from './pool';

/** The hosts that the user has named. No other is ever connected to. */
export class Hosts {
  readonly listeners = new Set<(change: HostChange) => void>();
  private readonly hosts = new Map<string, SshHost>();
  private readonly scans = new Map<SshHost, Promise<DeviceListing>>();

  constructor(
    private readonly pool: WorkerPool,
    private readonly workerScript: string,
  ) {}

  /** Connects nothing yet. */
  add(name: string): SshHost {
    parseHostName(name);
    if (!this.hosts.has(name)) {
      const host = new SshHost(name, this.workerScript, (change) => {
        for (const listener of this.listeners) listener({ name, ...change });
      });
      this.hosts.set(name, host);
    }
    return this.get(name);
  }

  get(name: string): SshHost {
    const hints = ['Connect it under Hosts, or choose another device.'];
    return this.hosts.get(name) ?? fail('device', `${name} is not connected.`, { hints });
  }

  /** Ends its workers. Its cache stays. */
  remove(name: string): void {
    this.hosts.get(name)?.close();
    this.hosts.delete(name);
  }

  removeAll(): void {
    for (const name of this.hosts.keys()) this.remove(name);
  }

  /** The devices that are known of all hosts, with no login. */
  listed(): ListedDevice[] {
    return [...this.hosts.values()].flatMap(({ status }) => status.listing?.devices ?? []);
  }

  /** Listed once, and again on `rescan`. Throws `ProblemError` if the host can't be used. */
  async devices(name: string, { rescan = false } = {}): Promise<DeviceListing> {
    const host = this.get(name);
    const { listing } = host.status;
    if (listing?.devices.length && !rescan) return listing;
    if (!this.scans.has(host)) {
      const scan = this.scan(host).finally(() => this.scans.delete(host));
      this.scans.set(host, scan);
    }
    return this.scans.get(host)!;
  }

  /**
   * Throws what made the last login to a device's host fail, if it did. For work that starts by itself: a
   * failed login at every keystroke would get the user banned.
   */
  refuseIfFailed(deviceKey: string | undefined): void {
    const status = this.hosts.get(hostOfKey(deviceKey) ?? '')?.status;
    if (status?.state === 'failed') throw new ProblemError([status.problem!]);
  }

  private async scan(host: SshHost): Promise<DeviceListing> {
    const role = host.status.listing ? 'rescan' : 'run';
    const listing = await scanHost(this.pool, host, role);
    // The drivers are not to blame for a link that was lost meanwhile.
    if (host.status.problem) throw new ProblemError([host.status.problem]);
    host.update({ listing });
    return listing;
  }
}
