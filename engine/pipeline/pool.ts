import { DRIVER_VARIABLE } from '../protocol/messages';
import type { Host, Environment } from '../supervisor/host';
import { Worker } from '../supervisor/worker';

/**
 * The workers, one for each driver and role. Roles keep kinds of work apart, so that a build for
 * the editor's diagnostics neither waits for a run nor dies with it.
 */
export class WorkerPool {
  private readonly workers = new Map<string, Worker>();

  get(host: Host, driver: string | undefined, role: string, environment: Environment = {}): Worker {
    const key = JSON.stringify([host.name, driver, role, environment]);
    let worker = this.workers.get(key);
    if (worker?.host !== host) {
      worker = new Worker(host, { ...environment, [DRIVER_VARIABLE]: driver ?? '' });
      this.workers.set(key, worker);
    }
    return worker;
  }

  close(): void {
    for (const worker of this.workers.values()) worker.close();
  }
}
