import { rankDevices } from '../../../shared/device/choice';
import { parseFilter } from '../../../shared/device/filter';
import { hostOfKey } from '../../../shared/device/host-name';
import type { ListedDevice } from '../../../shared/device/model';
import type { TuneDevices } from '../../../shared/tune/devices';
import { findDevice, listDevices, loadJob, type Task } from '../../pipeline';
import type { JobRequest } from '../../../shared/task';

/** Equal devices, which share one search. */
export interface DeviceGroup {
  /** Stands for them all. */
  readonly device: ListedDevice;
  /** With `device` first. A host that connects later adds to them. */
  members(): ListedDevice[];
}

/** Memory sizes are left out, and so is a processor's clock: drivers give those of the moment. */
const modelOf = (device: ListedDevice): string =>
  JSON.stringify([
    device.platform,
    device.name,
    device.driverVersion,
    device.computeUnits,
    device.maxWorkGroupSize,
    device.types.includes('cpu') ? 0 : device.clockMHz,
  ]);

const firstOfEach = <T>(items: readonly T[], keyOf: (item: T) => unknown): T[] =>
  items.filter((item, i) => items.findIndex((other) => keyOf(other) === keyOf(item)) === i);

/** The group of the request's device, then that of each other machine's best device. */
export async function deviceGroups(task: Task<JobRequest & TuneDevices>): Promise<DeviceGroup[]> {
  const { engine, request, signal } = task;
  const loaded = loadJob(task);
  const chosen = await findDevice(engine, request, loaded, signal);
  const picked = request.deviceKey !== undefined;
  if (picked && !request.allHosts) return [{ device: chosen, members: () => [chosen] }];

  const near = await listDevices(engine, hostOfKey(request.deviceKey), signal);
  const filter = parseFilter(request.device ?? loaded.job.device ?? '');
  const accepted = () =>
    firstOfEach(
      [chosen, ...near, ...(request.allHosts ? engine.hosts.listed() : [])],
      ({ key }) => key,
    ).filter((device) => filter(device) || (picked && modelOf(device) === modelOf(chosen)));

  const ranked = [chosen, ...rankDevices(accepted())];
  const leaders = request.eachDevice ? ranked : firstOfEach(ranked, ({ host }) => host);
  return firstOfEach(leaders, modelOf).map((device) => ({
    device,
    members: () => [
      device,
      ...accepted().filter(
        (other) => other.key !== device.key && modelOf(other) === modelOf(device),
      ),
    ],
  }));
}
