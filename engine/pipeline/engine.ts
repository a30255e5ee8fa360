import envPaths from 'env-paths';
import { LOCAL } from '../../shared/device/host-name';
import { joinListings } from '../../shared/device/listing';
import type { DeviceListing, ListedDevice } from '../../shared/device/model';
import { DRIVER_VARIABLE } from '../protocol/messages';
import type { Environment, Host } from '../supervisor/host';
import { localHost } from '../supervisor/local-host';
import { Worker } from '../supervisor/worker';
import { Hosts } from './hosts';
import { listDevices } from './listing';

export interface EngineOptions {
  /** The path of the bundled worker. */
  readonly workerScript: string;
}

/** Where a device's driver is. */
export type DriverPlace = Pick<ListedDevice, 'host' | 'driver'>;

/** Holds the workers. Tasks are functions that take an engine. */
export class Engine {
  readonly local: Host;
  readonly hosts: Hosts = new Hosts(this);
  /** The machines whose devices a filter chooses among. Any other takes a device's key. */
  machines: readonly string[] = [LOCAL];
  /** Holds what the app and `clwb` both remember: history, peaks and tuning results. */
  readonly dataFolder = process.env.CLWB_DATA || envPaths('cl-workbench', { suffix: '' }).data;
  /** The worker that holds each run's buffers, by result id. */
  readonly results = new Map<string, Worker>();
  private readonly workers = new Map<string, Worker>();
  private listing: Promise<DeviceListing> | undefined;

  constructor(readonly options: EngineOptions) {
    this.local = localHost(options.workerScript);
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
    if (!this.listing) this.listing = listDevices(this, this.local, 'run');
    else if (rescan)
      this.listing = this.listing.then(() => listDevices(this, this.local, 'rescan'));
    return this.listing;
  }

  /**
   * The worker for one driver in one lane. Lanes keep kinds of work apart, so that a build for the
   * editor's diagnostics neither waits for a run nor dies with it.
   */
  worker({ host, driver }: DriverPlace, lane: string, environment: Environment = {}): Worker {
    const key = JSON.stringify([host, driver, lane, environment]);
    const machine = host === undefined ? this.local : this.hosts.get(host);
    let worker = this.workers.get(key);
    if (worker?.host !== machine) {
      worker = new Worker(machine, { ...environment, [DRIVER_VARIABLE]: driver ?? '' });
      this.workers.set(key, worker);
    }
    return worker;
  }

  /** Ends every worker and every connection. */
  dispose(): void {
    for (const worker of this.workers.values()) worker.close();
    this.hosts.removeAll();
  }
}
