import type { DeviceDescription } from '../shared/device/model';
import type { KernelArg, KernelInfo } from '../shared/kernel';
import { builtinType } from '../shared/types/builtin';

const DEVICE = {
  simulator: false,
  localMemory: 2 ** 15,
  constantMemory: 2 ** 16,
  maxAllocation: 2 ** 30,
  maxWorkGroupSize: 256,
  maxWorkItemSizes: [256, 256, 64],
} as Partial<DeviceDescription> as DeviceDescription;

function argOf(declaration: string): KernelArg {
  const [, space, constant, type, star, name] =
    /(?:(global|local) )?(const )?(\w+) (\*?)(\w+)/.exec(declaration)!;
  return {
    name: name!,
    type: type! + star!,
    kind: space === 'local' ? 'local' : star ? 'buffer' : 'value',
    addressSpace: (space ?? 'private') as KernelArg['addressSpace'],
    access: constant ? 'read' : 'read-write',
    layout: builtinType(type!),
  };
}

/** What a build reports of plainly written kernels, for tests of the logic that follows it. */
export function buildOf(sourceText: string, device?: Partial<DeviceDescription>) {
  const kernels = [...sourceText.matchAll(/kernel void (\w+)\(([^)]*)\)/g)].map(
    ([, name, args]): KernelInfo => ({
      name: name!,
      args: args!.split(',').map(argOf),
      workGroupSize: 256,
      preferredMultiple: 8,
      localMemory: 0,
      privateMemory: 0,
    }),
  );
  return { sources: ['k.cl'], sourceText, kernels, device: { ...DEVICE, ...device } };
}
