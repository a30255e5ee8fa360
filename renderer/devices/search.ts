import { parseFilter } from '../../shared/device/filter';
import type { ListedDevice } from '../../shared/device/model';
import { messageOf } from '../../shared/problem';

export interface DeviceSearch {
  readonly matches: readonly ListedDevice[];
  /** Why the text is no filter. */
  readonly error?: string;
}

export function applyFilter(devices: readonly ListedDevice[], text: string): DeviceSearch {
  try {
    return { matches: text.trim() ? devices.filter(parseFilter(text)) : devices };
  } catch (error) {
    return { matches: [], error: messageOf(error) };
  }
}

/** Text that is no filter is taken as words of a device's name, platform, vendor or host. */
export function searchDevices(devices: readonly ListedDevice[], text: string): DeviceSearch {
  const filtered = applyFilter(devices, text);
  if (!filtered.error) return filtered;
  const words = text.toLowerCase().trim().split(/\s+/);
  const matches = devices.filter(({ name, platform, vendor, host = '' }) => {
    const label = `${name} ${platform} ${vendor} ${host}`.toLowerCase();
    return words.every((word) => label.includes(word));
  });
  return matches.length ? { matches } : filtered;
}
