import type { DeviceListing, ListedDevice } from '../../shared/device/model';
import type { PropertyValues } from '../../shared/device/properties';
import { propertiesOf } from '../../shared/device/sheet';
import { titleOf } from './DeviceOption';

/** What the Devices page can describe: a device, or a platform that has none. */
export interface DeviceEntry {
  readonly id: string;
  readonly name: string;
  readonly device?: ListedDevice;
  readonly properties: PropertyValues;
}

export const entriesOf = (listing: DeviceListing): DeviceEntry[] => [
  ...listing.devices.map((device) => ({
    id: device.key,
    name: titleOf(device) + (device.ordinal ? ` #${device.ordinal + 1}` : ''),
    device,
    properties: propertiesOf(listing, device),
  })),
  ...listing.platforms
    .filter(({ deviceCount }) => !deviceCount)
    .map(({ host, driver, name, properties = {} }) => ({
      id: JSON.stringify([host, driver, name]),
      name: titleOf({ host, name }),
      properties,
    })),
];
