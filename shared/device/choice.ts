import { fail } from '../problem';
import { parseFilter } from './filter';
import type { DeviceDescription, DeviceKind } from './model';
import { rejectingTerms } from './predicates';

const PREFERRED_TYPES: readonly DeviceKind[] = ['gpu', 'cpu', 'accelerator', 'custom'];

/**
 * Vendors mean different things by a compute unit, so counts alone would put an integrated GPU of
 * 96 small units above a card of 46 large ones. These are typical fp32 lanes a unit.
 */
const GPU_LANES: readonly (readonly [vendor: RegExp, lanes: number])[] = [
  [/nvidia|apple/i, 128],
  [/amd|advanced micro/i, 64],
  [/intel/i, 8],
];
const OTHER_LANES = 16;

/** Mesa's software rasterisers can be listed as GPUs. */
const SOFTWARE_RENDERER = /llvmpipe|softpipe|swiftshader|basic render/i;

function tier(device: DeviceDescription): number {
  if (device.simulator) return PREFERRED_TYPES.length + 1;
  if (SOFTWARE_RENDERER.test(device.name)) return PREFERRED_TYPES.length;
  const index = PREFERRED_TYPES.findIndex((type) => device.types.includes(type));
  return index < 0 ? PREFERRED_TYPES.length : index;
}

/** Neither a simulator nor a software renderer, which may both call themselves one. */
export const isRealGpu = (device: DeviceDescription | undefined): boolean =>
  !!device && PREFERRED_TYPES[tier(device)] === 'gpu';

function strength({ types, vendor, computeUnits, clockMHz }: DeviceDescription): number {
  const lanes = GPU_LANES.find(([pattern]) => pattern.test(vendor))?.[1] ?? OTHER_LANES;
  return computeUnits * Math.max(1, clockMHz) * (types.includes('gpu') ? lanes : 1);
}

/** Best first: real GPUs by strength, then CPUs, and simulators last. */
export const rankDevices = <Device extends DeviceDescription>(
  devices: readonly Device[],
): Device[] =>
  [...devices].sort(
    (a, b) => tier(a) - tier(b) || strength(b) - strength(a) || b.globalMemory - a.globalMemory,
  );

/** Every device that the filter accepts, best first. If none, throws the reason for each. */
export function matchingDevices<Device extends DeviceDescription>(
  devices: readonly Device[],
  filterText = '',
): Device[] {
  const filter = parseFilter(filterText);
  const matches = rankDevices(devices.filter((device) => filter(device)));
  if (matches.length) return matches;
  if (!devices.length)
    fail('device', 'No OpenCL device was found.', {
      manual: 'drivers.md#when-a-device-is-missing',
    });
  const reasons = devices.map(
    (device) =>
      `${device.name} (${device.platform}) is rejected by ${rejectingTerms(filter, device).join(' and ')}.`,
  );
  return fail('device', [`No device matches "${filterText.trim()}".`, ...reasons].join('\n'));
}

export const chooseDevice = <Device extends DeviceDescription>(
  devices: readonly Device[],
  filterText?: string,
): Device => matchingDevices(devices, filterText)[0]!;
