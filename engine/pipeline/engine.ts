import envPaths from 'env-paths';
import { LOCAL } from '../../shared/device/host-name';
import { joinListings } from '../../shared/device/listing';
import type { DeviceListing, ListedDevice } from '../../shared/device/model';
import { FrontEnd } from '../clang/front-end';
import type { Environment, Host } from '../supervisor/host';
import { localHost } from '../supervisor/local-host';
import { Worker } from '../supervisor/worker';
import { Hosts } from './hosts';
import { scanHost } from './listing';
import { WorkerPool } from './pool';
import { ResultRegistry } from './results';

export interface EngineOptions {
  /** The path of the bundled worker. */
  readonly workerScript: string;
}

/** Where a device's driver is. */
export type DriverPlace = Pick<ListedDevice, 'host' | 'driver'>;

/** Holds the workers. Tasks are functions that take an engine. */
export class Engine {
  readonly local: Host;
  readonly hosts: Hosts;
  /** The machines whose devices a filter chooses among. Any other takes a device's key. */
  machines: readonly string[] = [LOCAL];
  /** Holds what the app and `clwb` both remember: history, peaks and tuning results. */
  readonly dataFolder = process.env.CLWB_DATA || envPaths('cl-workbench', { suffix: '' }).data;
  readonly results = new ResultRegistry();
  readonly frontEnd = new FrontEnd();
  private readonly pool = new WorkerPool();
  private listing: Promise<DeviceListing> | undefined;

  constructor(readonly options: EngineOptions) {
    this.local = localHost(options.workerScript);
    this.hosts = new Hosts(this.pool, options.workerScript);
  }

  /** Those of `machines`. Listed once, and again on `rescan`. */
  async devices({ rescan = false } = {}): Promise<DeviceListing> {
    const listings = this.machines.map((name) =>
      name === LOCAL ? this.localDevices(rescan) : this.hosts.devices(name, { rescan }),
    );
    return joinListings(await Promise.all(listings));
  }

  private localDevices(rescan: boolean): Promise<DeviceListing> {
    // The first listing's workers go on to run jobs. A rescan needs drivers that are newly loaded.
    if (!this.listing) this.listing = scanHost(this.pool, this.local, 'run');
    else if (rescan)
      this.listing = this.listing.then(() => scanHost(this.pool, this.local, 'rescan'));
    return this.listing;
  }

  host({ host }: DriverPlace): Host {
    return host === undefined ? this.local : this.hosts.get(host);
  }

  worker(place: DriverPlace, role: string, environment?: Environment): Worker {
    return this.pool.get(this.host(place), place.driver, role, environment);
  }

  /** Ends every worker and every connection. */
  dispose(): void {
    this.frontEnd.dispose();
    this.pool.close();
    this.hosts.removeAll();
  }
}
