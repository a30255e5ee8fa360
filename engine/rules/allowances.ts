import type { DeviceDescription } from '../../shared/device/model';
import { byVersion } from '../../shared/device/predicates';
import type { LaunchFacts } from './model';

/** The bytes of a `double16`. */
const WIDEST_TYPE = 128;

const isRusticl = ({ platform }: DeviceDescription) => platform === 'rusticl';
const isNvidia = ({ platform }: DeviceDescription) => platform.startsWith('NVIDIA');

/**
 * Whatever the kernel, NVIDIA's driver reports a `CL_KERNEL_WORK_GROUP_SIZE` of 256 and rusticl
 * one of 32. Both launch far larger groups.
 */
const understatesWorkGroups = (device: DeviceDescription): boolean =>
  isRusticl(device) || isNvidia(device);

/** The kernel's limit counts, even above the device's: AMD's reports 256, and runs up to 1,024. */
export const largestWorkGroup = ({ device, kernel }: LaunchFacts): number =>
  Math.max(kernel.workGroupSize, understatesWorkGroups(device) ? device.maxWorkGroupSize : 0);

/** The largest work-group that a kernel can have by asking for it with `reqd_work_group_size`. */
export const largestOnRequest = (device: DeviceDescription): number =>
  /^(AMD|Advanced Micro)/.test(device.vendor) && !isRusticl(device)
    ? Math.max(device.maxWorkGroupSize, device.maxWorkItemSizes[0]!)
    : device.maxWorkGroupSize;

/** The kernel's own `__local` variables, in bytes. rusticl 22 counts each of them twice. */
export const ownLocalMemory = ({
  device,
  kernel,
}: Pick<LaunchFacts, 'device' | 'kernel'>): number =>
  isRusticl(device) && parseInt(device.driverVersion) < 23
    ? kernel.localMemory / 2
    : kernel.localMemory;

/** NVIDIA's figure for those variables includes padding, up to one element, that may not be needed. */
export const localMemorySlack = ({ device, kernel }: LaunchFacts): number =>
  isNvidia(device) && kernel.localMemory > WIDEST_TYPE ? WIDEST_TYPE : 0;

export const UNIFORM_OPTION = '-cl-uniform-work-group-size';

/**
 * The last work-group may be smaller only in a program built as OpenCL C 2.0 or later. Oclgrind
 * then allows it, though it claims to be of OpenCL 1.2.
 */
export function allowsNonUniform({
  device,
  options,
}: Pick<LaunchFacts, 'device' | 'options'>): boolean {
  const standard = options.filter((option) => option.startsWith('-cl-std=')).at(-1);
  const modern = !!standard && !/=CL1/i.test(standard);
  const able = device.nonUniformWorkGroups || device.simulator;
  return able && modern && !options.includes(UNIFORM_OPTION);
}

/** Oclgrind is of OpenCL 1.2, but takes an empty launch as the devices that it stands in for do. */
export const allowsEmpty = ({ device }: LaunchFacts): boolean =>
  device.simulator || byVersion(2, 1)(device);
