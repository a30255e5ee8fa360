import { chooseDevice } from '../../shared/device/choice';
import { hostOfKey } from '../../shared/device/host-name';
import type { ListedDevice } from '../../shared/device/model';
import { ProblemError, fail, at } from '../../shared/problem';
import type { JobRequest } from '../../shared/task';
import { stoppable } from '../supervisor/failures';
import type { Engine } from './engine';
import type { LoadedJob } from './load';

/** The devices that each was chosen from, to name those that have what it lacks. */
export const alternatives = new WeakMap<ListedDevice, readonly ListedDevice[]>();

/** The devices of one host, or else all in use. Throws why there are none. */
export async function listDevices(
  engine: Engine,
  host: string | undefined,
  signal?: AbortSignal,
): Promise<readonly ListedDevice[]> {
  const listing = host ? engine.hosts.devices(host) : engine.devices();
  const { devices, problems } = await stoppable(listing, signal);
  if (!devices.length) throw new ProblemError(problems);
  for (const device of devices) alternatives.set(device, devices);
  return devices;
}

export type DeviceChoice = Pick<JobRequest, 'device' | 'deviceKey'>;

/** The device that the request names, else the best that its filter or the job's accepts. */
export async function findDevice(
  engine: Engine,
  request: DeviceChoice,
  loaded?: LoadedJob,
  signal?: AbortSignal,
): Promise<ListedDevice> {
  const devices = await listDevices(engine, hostOfKey(request.deviceKey), signal);
  if (request.deviceKey !== undefined) {
    const device = devices.find(({ key }) => key === request.deviceKey);
    return device ?? fail('device', 'The chosen device is no longer there. Choose another.');
  }
  if (request.device !== undefined) return chooseDevice(devices, request.device);
  return at(['device'], () => chooseDevice(devices, loaded?.job.device));
}
