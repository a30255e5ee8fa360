import { SIMULATOR_KEY } from '../../../shared/compare/model';
import type { ListedDevice } from '../../../shared/device/model';
import { ProblemError } from '../../../shared/problem';
import type { LoadedJob, Task } from '../../pipeline';
import { withSources } from '../../source/programs';
import type * as Methods from '../../worker/methods';
import {
  findOclgrindLibrary,
  isOclgrind,
  missingOclgrind,
  oclgrindEnvironment,
  withinOclgrind,
} from '../check/oclgrind';

const START_TIMEOUT_SECONDS = 120;
const NO_CHECKS = { quick: false, races: false, uninitialized: false };

/** Oclgrind on this machine, which usually registers no driver and so is in no list. */
export async function findSimulator({ engine, signal }: Task): Promise<ListedDevice> {
  const listed = (await engine.devices()).devices.find((d) => isOclgrind(d) && !d.host);
  if (listed) return listed;
  const driver = findOclgrindLibrary();
  if (driver) {
    const worker = engine.worker({ driver }, 'simulator');
    const options = { signal, activity: 'starting Oclgrind', timeout: START_TIMEOUT_SECONDS };
    const { devices } = await worker
      .typed<typeof Methods>()
      .call('devices', undefined, options)
      .finally(() => worker.restart());
    const found = devices.find(isOclgrind);
    if (found) {
      const { properties: _, ...described } = found;
      return { ...described, driver, key: SIMULATOR_KEY };
    }
  }
  throw new ProblemError([missingOclgrind('Compare')]);
}

/** Gives Oclgrind the limits of the device that it is held against, and only options that it knows. */
export const simulatorSetup = (loaded: LoadedJob, like: ListedDevice | undefined) => ({
  environment: { ...oclgrindEnvironment(NO_CHECKS, like), OCLGRIND_INST_COUNTS: '0' },
  loaded: withSources(loaded, (source) => ({ ...source, options: withinOclgrind(source.options) })),
});
