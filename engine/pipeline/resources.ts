import type { ListedDevice } from '../../shared/device/model';
import type { KernelInfo } from '../../shared/kernel';
import type { Resources } from '../../shared/resources/model';
import { RESOURCE_LOG } from '../logs/ptxas';
import { driverResources } from '../resources/driver';
import { launchShapeOf, type LaunchShape } from '../resources/launch';
import type { LoadedJob } from './load';
import { buildJob } from './prepare';
import type { Task } from './task';

/** Builds a job that is known to build once more, in a worker whose driver tells what it can. */
export async function resourcesOf(
  task: Task,
  loaded: LoadedJob,
  device: ListedDevice,
  launchOf = (kernel: KernelInfo): LaunchShape => launchShapeOf(loaded, kernel),
): Promise<Record<string, Resources>> {
  const options = { role: 'assembly', loaded, device, ...RESOURCE_LOG };
  const tellsMore = RESOURCE_LOG.optionsFor(device).length > 0;
  const build = (!tellsMore && task.build) || (await buildJob(task.subtask(), options)).build;
  return driverResources(build, device, launchOf);
}
