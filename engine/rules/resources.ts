import { formatBytes, formatCount, plural } from '../../shared/format';
import type { KernelArg } from '../../shared/kernel';
import type { JobPath } from '../../shared/problem';
import { listOf } from '../../shared/text/quote';
import { localMemorySlack, ownLocalMemory } from './allowances';
import type { ArgumentLimits, LaunchFacts, LaunchRule } from './model';

/** Three digits alone would show 32,772 and 32,768 alike. */
const exactly = (bytes: number) =>
  plural(bytes, 'byte') + (bytes >= 1024 ? ` (${formatBytes(bytes)})` : '');

const sum = (numbers: readonly number[]) => numbers.reduce((a, b) => a + b, 0);

/** The arguments in one address space, the largest first. */
function argumentsIn(space: KernelArg['addressSpace'], { kernel, bytes, step }: LaunchFacts) {
  return kernel.args
    .map((arg, index) => {
      const field: JobPath = ['args', Array.isArray(step.args) ? index : arg.name];
      return { ...arg, field, bytes: bytes[index]! };
    })
    .filter(({ addressSpace }) => addressSpace === space)
    .sort((a, b) => b.bytes - a.bytes);
}

/** What a work-group of the launch takes, in bytes. */
export const localMemoryOf = (launch: LaunchFacts): number =>
  ownLocalMemory(launch) + sum(argumentsIn('local', launch).map(({ bytes }) => bytes));

export function localMemoryOver(launch: LaunchFacts, slack = 0): ReturnType<LaunchRule> {
  const { kernel, device, path } = launch;
  const [args, own] = [argumentsIn('local', launch), ownLocalMemory(launch)];
  const total = localMemoryOf(launch);
  if (total - slack <= device.localMemory) return undefined;

  const shares = args.map(({ name, bytes }) => `${formatCount(bytes)} for "${name}"`);
  if (own) shares.push(`${formatCount(own)} for its own variables`);
  const [largest] = args;
  const room = largest ? device.localMemory - (total - largest.bytes) : 0;
  const elements = Math.floor(room / (largest?.layout?.size ?? 1));
  const fix = largest &&
    elements > 0 && {
      title: `Give "${largest.name}" the ${plural(elements, 'element')} that fit (right only if the kernel indexes no more)`,
      job: [{ path: [...path, ...largest.field, 'local'], value: elements }],
    };
  return {
    error: 'CL_OUT_OF_RESOURCES',
    message:
      `Kernel ${kernel.name} needs ${exactly(total)} of __local memory, but ${device.name} has ` +
      `${exactly(device.localMemory)}. That is ${listOf(shares, 'and')}.`,
    field: largest && own <= device.localMemory ? largest.field : ['kernel'],
    hints: largest && ['{ "local": n } counts elements, not bytes, and is for one work-group.'],
    fixes: fix ? [fix] : undefined,
  };
}

// PoCL aborts on too much, and rusticl accepts it.
const localMemoryFits: LaunchRule = (launch) => localMemoryOver(launch, localMemorySlack(launch));

function countFits(
  param: keyof ArgumentLimits,
  noun: string,
  counts: (arg: KernelArg) => boolean,
): LaunchRule {
  return ({ kernel, device, limits }) => {
    const count = kernel.args.filter(counts).length;
    if (count <= limits[param]) return undefined;
    const message = `Kernel ${kernel.name} has ${plural(count, noun)}, but ${device.name} promises only ${limits[param]} (${param}).`;
    return { error: 'CL_OUT_OF_RESOURCES', message, field: ['kernel'] };
  };
}

const isImage = (access: KernelArg['access']) => (arg: KernelArg) =>
  arg.kind === 'image' && arg.access === access;

export const RESOURCE_RULES: readonly LaunchRule[] = [
  localMemoryFits,
  countFits('CL_DEVICE_MAX_READ_IMAGE_ARGS', 'read-only image', isImage('read')),
  countFits('CL_DEVICE_MAX_WRITE_IMAGE_ARGS', 'write-only image', isImage('write')),
  countFits('CL_DEVICE_MAX_SAMPLERS', 'sampler', ({ kind }) => kind === 'sampler'),
];

const isConstant = (arg: KernelArg) => arg.addressSpace === 'constant';

const constantFits: LaunchRule = (launch) => {
  const { device } = launch;
  const [largest] = argumentsIn('constant', launch);
  if (!largest || largest.bytes <= device.constantMemory) return undefined;
  return {
    error: 'CL_OUT_OF_RESOURCES',
    message: `Argument "${largest.name}" is __constant and has ${exactly(largest.bytes)}, but ${device.name} promises only ${exactly(device.constantMemory)} (CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE).`,
    field: largest.field,
    hints: ['Declare it __global const, which has no such limit.'],
  };
};

const argumentsFit: LaunchRule = ({ kernel, device, limits }) => {
  const sizeOf = ({ kind, layout }: KernelArg) =>
    kind === 'value' ? (layout?.size ?? 0) : device.addressBits / 8;
  const [total, most] = [sum(kernel.args.map(sizeOf)), limits.CL_DEVICE_MAX_PARAMETER_SIZE];
  if (total <= most) return undefined;
  return {
    error: 'CL_OUT_OF_RESOURCES',
    message: `The arguments of kernel ${kernel.name} take ${exactly(total)}, but ${device.name} promises only ${exactly(most)} (CL_DEVICE_MAX_PARAMETER_SIZE).`,
    field: ['args'],
    hints: ['Pass a large struct in a buffer.'],
  };
};

/** Limits for which the specification demands no error, and past which many drivers go. */
export const PROMISE_RULES: readonly LaunchRule[] = [
  constantFits,
  countFits('CL_DEVICE_MAX_CONSTANT_ARGS', '__constant argument', isConstant),
  argumentsFit,
];
