import { formatCount, formatShape, plural } from '../../shared/format';
import { newestStandard } from '../../shared/language/needs';
import type { Fix } from '../../shared/problem';
import { volumeOf } from '../../shared/sizes';
import {
  allowsEmpty,
  allowsNonUniform,
  largestOnRequest,
  largestWorkGroup,
  UNIFORM_OPTION,
} from './allowances';
import {
  leaveLocalOut,
  mayNeedItsGroup,
  roundGlobalUp,
  setLocal,
  useFittingLocal,
  withGroupWarning,
  withoutOnes,
} from './fit';
import type { LaunchFacts, LaunchRule } from './model';

const inDimension = ({ global }: LaunchFacts, axis: number) =>
  global.length > 1 ? ` in dimension ${axis}` : '';

function smallerGroup(launch: LaunchFacts, most?: number): Fix[] {
  if (launch.kernel.requiredWorkGroupSize) return [];
  return [useFittingLocal(launch, most)];
}

const groupOf = (local: readonly number[]) =>
  `Local size ${formatShape(local)}` +
  (local.length > 1 ? `, which is ${plural(volumeOf(local), 'work-item')},` : '');

const sameDimensions: LaunchRule = (launch) => {
  const { global, local, offset, step, path } = launch;
  const [key, name, sizes, neutral] =
    local && local.length !== global.length
      ? (['local', 'Local size', local, 1] as const)
      : (['offset', 'Global offset', offset, 0] as const);
  if (!sizes || sizes.length === global.length) return undefined;
  const fitted = <T>(list: readonly T[]) => global.map((_, axis) => list[axis] ?? neutral);
  const fix = {
    title: `Use ${name.toLowerCase()} ${formatShape(fitted(sizes))}`,
    job: [{ path: [...path, key], value: fitted(step[key] ?? sizes) }],
  };
  const shrinks = key === 'local' && volumeOf(sizes.slice(global.length)) !== 1;
  return {
    error: 'CL_INVALID_WORK_DIMENSION',
    message: `${name} has ${plural(sizes.length, 'dimension')}, but global size has ${global.length}.`,
    field: [key],
    fixes: [shrinks ? withGroupWarning(fix, launch) : fix],
  };
};

const globalIsPositive: LaunchRule = (launch) => {
  const least = allowsEmpty(launch) ? 0 : 1;
  const axis = launch.global.findIndex((size) => size < least);
  if (axis < 0) return undefined;
  return {
    error: 'CL_INVALID_GLOBAL_WORK_SIZE',
    message: `Global size is ${launch.global[axis]}${inDimension(launch, axis)}, but must be at least ${least}.`,
    field: ['global', axis],
  };
};

const offsetIsPositive: LaunchRule = (launch) => {
  const axis = launch.offset?.findIndex((size) => size < 0) ?? -1;
  if (axis < 0) return undefined;
  return {
    error: 'CL_INVALID_GLOBAL_OFFSET',
    message: `Global offset is ${launch.offset![axis]}${inDimension(launch, axis)}, but must be at least 0.`,
    field: ['offset', axis],
  };
};

const idsFitSizeT: LaunchRule = ({ global, offset, device }) => {
  const most = 2 ** device.addressBits - 1;
  const limit = `but the ${device.addressBits}-bit size_t of ${device.name} holds at most ${formatCount(most)}`;
  const long = global.findIndex((size) => size > most);
  if (long >= 0) {
    const message = `Global size is ${global[long]}, ${limit}.`;
    return { error: 'CL_INVALID_GLOBAL_WORK_SIZE', message, field: ['global', long] };
  }
  const far = offset?.findIndex((first, axis) => first + global[axis]! > most) ?? -1;
  if (far < 0) return undefined;
  const message = `Global offset ${offset![far]} and global size ${global[far]} add up to ${offset![far]! + global[far]!}, ${limit}.`;
  return { error: 'CL_INVALID_GLOBAL_OFFSET', message, field: ['offset', far] };
};

const localIsRequired: LaunchRule = (launch) => {
  const { kernel, global, local = [] } = launch;
  const required = kernel.requiredWorkGroupSize;
  if (!required || required.every((size, axis) => size === (local[axis] ?? 1))) return undefined;
  const sides = withoutOnes(required);
  const demand = `Kernel ${kernel.name} requires local size ${formatShape(sides)} (reqd_work_group_size)`;
  if (sides.length > global.length) {
    const message = `${demand}, but the launch has ${plural(global.length, 'dimension')}.`;
    return { error: 'CL_INVALID_WORK_GROUP_SIZE', message, field: ['global'] };
  }
  return {
    error: 'CL_INVALID_WORK_GROUP_SIZE',
    message: `${demand}, but is given ${formatShape(local)}.`,
    field: ['local'],
    fixes: [setLocal(launch, required.slice(0, global.length))],
  };
};

// Oclgrind divides by a local size of 0.
const localIsPositive: LaunchRule = (launch) => {
  const axis = launch.local?.findIndex((size) => size < 1) ?? -1;
  if (axis < 0) return undefined;
  return {
    error: 'CL_INVALID_WORK_GROUP_SIZE',
    message: `Local size is ${launch.local![axis]}${inDimension(launch, axis)}, but must be at least 1.`,
    field: ['local', axis],
    fixes: [...smallerGroup(launch), withGroupWarning(leaveLocalOut(launch), launch)],
  };
};

/** Holds the group to the device's limit, whatever the kernel's. */
export const groupOverDevice: LaunchRule = (launch) => {
  const { local, device, kernel } = launch;
  if (!local || volumeOf(local) <= device.maxWorkGroupSize) return undefined;
  const mayAsk = !kernel.requiredWorkGroupSize && volumeOf(local) <= largestOnRequest(device);
  const sides = [0, 1, 2].map((axis) => local[axis] ?? 1).join(', ');
  return {
    error: 'CL_INVALID_WORK_GROUP_SIZE',
    message: `${groupOf(local)} is over the limit of ${device.maxWorkGroupSize} for a work-group on ${device.name} (CL_DEVICE_MAX_WORK_GROUP_SIZE).`,
    field: ['local'],
    ...(mayAsk && {
      hints: [
        `AMD's driver allows up to ${largestOnRequest(device)} for a kernel that declares its size: __attribute__((reqd_work_group_size(${sides}))).`,
      ],
    }),
    fixes: smallerGroup(launch),
  };
};

const groupFitsDevice: LaunchRule = (launch) =>
  volumeOf(launch.local ?? []) > largestWorkGroup(launch) ? groupOverDevice(launch) : undefined;

/** Holds the group to `most`, which is the kernel's own limit. */
export function groupOverKernel(launch: LaunchFacts, most: number): ReturnType<LaunchRule> {
  const { local, kernel, device } = launch;
  if (!local || volumeOf(local) <= most) return undefined;
  return {
    error: 'CL_INVALID_WORK_GROUP_SIZE',
    message: `${groupOf(local)} is over the limit of ${most} for kernel ${kernel.name} (CL_KERNEL_WORK_GROUP_SIZE).`,
    field: ['local'],
    hints: [
      `${device.name} takes up to ${device.maxWorkGroupSize} of a kernel that needs fewer registers and less private memory.`,
    ],
    fixes: smallerGroup(launch, most),
  };
}

const groupFitsKernel: LaunchRule = (launch) => groupOverKernel(launch, largestWorkGroup(launch));

const sidesFitDevice: LaunchRule = (launch) => {
  const { local, device } = launch;
  const axis = local?.findIndex((size, i) => size > device.maxWorkItemSizes[i]!) ?? -1;
  if (axis < 0) return undefined;
  return {
    error: 'CL_INVALID_WORK_ITEM_SIZE',
    message: `Local size ${local![axis]} is over the limit of ${device.maxWorkItemSizes[axis]} for dimension ${axis} on ${device.name} (CL_DEVICE_MAX_WORK_ITEM_SIZES).`,
    field: ['local', axis],
    fixes: smallerGroup(launch),
  };
};

function allowNonUniform({ device, options, job }: LaunchFacts): Fix[] {
  if (!device.nonUniformWorkGroups || options.includes(UNIFORM_OPTION)) return [];
  const option = newestStandard(device);
  const value = `${(job.options ?? '').replace(/-cl-std=\S+/g, '').trim()} ${option}`.trim();
  const title = `Build with ${option}, which allows a smaller last work-group`;
  return [{ title, job: [{ path: ['options'], value }] }];
}

const GLOBAL_SIZE = /\bget_global_size\b/;

/** What must hold of the kernel for a larger global size to do no harm. */
function roundingHints(launch: LaunchFacts, grouped: boolean): string[] {
  const { global, local, offset, kernel, mayCall } = launch;
  const bounds = global.flatMap((size, axis) =>
    size % local![axis]! ? `get_global_id(${axis}) < ${size + (offset?.[axis] ?? 0)}` : [],
  );
  // One guard around a whole tiled kernel would skip its barriers, and a transpose's second half.
  const duty = grouped
    ? 'each access must be kept inside the data, and every work-item must still reach every barrier'
    : `the extra work-items must do nothing: if (${bounds.join(' && ')})`;
  return [
    `With a global size that is rounded up, ${duty}.`,
    ...(mayCall(GLOBAL_SIZE)
      ? ['get_global_size then gives the rounded size, so pass the true one as an argument.']
      : []),
    ...(grouped && !kernel.requiredWorkGroupSize
      ? [
          `Kernel ${kernel.name} may depend on its local size, as a tile of a fixed size does. With another one it can give wrong results and no error.`,
        ]
      : []),
  ];
}

const localDividesGlobal: LaunchRule = (launch) => {
  const { global, local, step } = launch;
  const axis = local?.findIndex((size, i) => global[i]! % size !== 0) ?? -1;
  if (!local || axis < 0 || allowsNonUniform(launch)) return undefined;
  const grouped = mayNeedItsGroup(launch);
  const [rounded, smaller] = [roundGlobalUp(launch), smallerGroup(launch)];
  const whose = step.local ? '' : `, which kernel ${launch.kernel.name} requires,`;
  return {
    error: 'CL_INVALID_WORK_GROUP_SIZE',
    message: `Local size ${local[axis]}${whose} does not divide global size ${global[axis]}${inDimension(launch, axis)}.`,
    field: [step.local ? 'local' : 'global', axis],
    hints: roundingHints(launch, grouped),
    fixes: [
      ...(grouped ? [rounded, ...smaller] : [...smaller, rounded]),
      ...allowNonUniform(launch).map((fix) => withGroupWarning(fix, launch)),
    ],
  };
};

/** Each may count on those before it. */
export const SIZE_RULES: readonly LaunchRule[] = [
  sameDimensions,
  globalIsPositive,
  offsetIsPositive,
  idsFitSizeT,
  localIsRequired,
  localIsPositive,
  groupFitsDevice,
  groupFitsKernel,
  sidesFitDevice,
  localDividesGlobal,
];

export const launchIsEmpty: LaunchRule = (launch) => {
  const axis = launch.global.indexOf(0);
  if (axis < 0) return undefined;
  const message = `Global size is 0${inDimension(launch, axis)}, so no work-item runs.`;
  return { message, field: ['global', axis] };
};
