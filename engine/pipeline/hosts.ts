import { checkHostName, hostOfKey } from '../../shared/device/host-name';
import type { DeviceListing, ListedDevice } from '../../shared/device/model';
import { parseSrunOptions } from '../../shared/device/srun-options';
import type { HostChange } from '../../shared/host';
import { fail, ProblemError } from '../../shared/problem';
import { RemoteHost } from '../remote/remote-host';
import { scanHost } from './listing';
import type { WorkerPool } from './pool';

/** The hosts that the user has named. No other is ever connected to. */
export class Hosts {
  readonly listeners = new Set<(change: HostChange) => void>();
  private readonly hosts = new Map<string, RemoteHost>();
  private readonly scans = new Map<RemoteHost, Promise<DeviceListing>>();

  constructor(
    private readonly pool: WorkerPool,
    private readonly workerScript: string,
  ) {}

  /** Connects nothing yet. `srun` has the user's options for a Slurm host. */
  add(name: string, srun = ''): RemoteHost {
    checkHostName(name);
    const srunOptions = parseSrunOptions(srun);
    if (!this.hosts.has(name)) {
      const host = new RemoteHost(name, this.workerScript, (change) => {
        for (const listener of this.listeners) listener({ name, ...change });
      });
      this.hosts.set(name, host);
    }
    return Object.assign(this.get(name), { srunOptions });
  }

  get all(): RemoteHost[] {
    return [...this.hosts.values()];
  }

  get(name: string): RemoteHost {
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
    return this.all.flatMap(({ status }) => status.listing?.devices ?? []);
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
   * failed login at every keystroke would get the user banned. Nor may such work ask Slurm for a node.
   */
  refuseIfFailed(deviceKey: string | undefined): void {
    const host = this.hosts.get(hostOfKey(deviceKey) ?? '');
    if (!host) return;
    const { state, problem = host.unallocated } = host.status;
    if (host.slurm ? state !== 'connected' : state === 'failed') throw new ProblemError([problem]);
  }

  private async scan(host: RemoteHost): Promise<DeviceListing> {
    const role = host.status.listing ? 'rescan' : 'run';
    const listing = await scanHost(this.pool, host, role);
    // The drivers are not to blame for a link that was lost meanwhile.
    if (host.status.problem) throw new ProblemError([host.status.problem]);
    host.update({ listing });
    return listing;
  }
}
