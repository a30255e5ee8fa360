import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describeDevice, getPlatforms, type Device, type Platform } from '../../native-bridge';
import { loadFailure } from '../../native-bridge/loader';
import type { ListedPlatform } from '../../shared/device/model';
import { fail } from '../../shared/problem';
import { DRIVER_VARIABLE } from '../protocol/messages';
import type { DeviceRef } from '../protocol/requests';

/** Makes the loader see one driver only. Every loader reads a folder from `OCL_ICD_VENDORS`. */
function selectDriver(library: string): void {
  const folder = resolve('vendors');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'driver.icd'), `${library}\n`);
  process.env.OCL_ICD_VENDORS = `${folder}/`;
  delete process.env.OCL_ICD_FILENAMES;
}

let loaded: { platforms: Platform[]; devices: Device[] } | undefined;

function load() {
  if (loaded) return loaded;
  const library = process.env[DRIVER_VARIABLE];
  if (library) selectDriver(library);
  const platforms = getPlatforms();
  return (loaded = { platforms, devices: platforms.flatMap((platform) => platform.getDevices()) });
}

const namesakes = ({ platform, name }: Omit<DeviceRef, 'ordinal'>): Device[] =>
  load().devices.filter((device) => device.platform === platform && device.name === name);

function describePlatform(platform: Platform): ListedPlatform {
  const { name, vendor, profile, version, deviceCount } = platform;
  const [extensions, properties] = [[...platform.extensions], platform.getAllInfo()];
  return { name, vendor, profile, version, extensions, deviceCount, properties };
}

export function listHere(_: undefined) {
  const { platforms, devices } = load();
  const library = process.env[DRIVER_VARIABLE];
  return {
    loadFailure: library && !platforms.length ? loadFailure(library) : undefined,
    platforms: platforms.map(describePlatform),
    devices: devices.map((device) => ({
      ...describeDevice(device.id, device.platform),
      ordinal: namesakes(device).indexOf(device),
      properties: device.getAllInfo(),
    })),
  };
}

export const deviceFor = (ref: DeviceRef): Device =>
  namesakes(ref)[ref.ordinal] ?? fail('device', `The driver no longer lists ${ref.name}.`);
