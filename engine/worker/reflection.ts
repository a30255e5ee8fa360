import type { ArgInfo, Device, Program } from '../../native-bridge';
import type { KernelArg, KernelInfo } from '../../shared/kernel';
import { FILLER_NAME } from './parameterless';
import type { ProgramTypes } from './types';

function kindOf({ typeName, addressSpace }: ArgInfo): KernelArg['kind'] {
  if (typeName.endsWith('*')) return addressSpace === 'local' ? 'local' : 'buffer';
  if (/\bimage[123]d\w*_t$/.test(typeName)) return 'image';
  if (typeName === 'sampler_t') return 'sampler';
  return addressSpace === 'private' && typeName !== 'queue_t' ? 'value' : 'other';
}

function describeArg(info: ArgInfo, types: ProgramTypes): KernelArg {
  const { name, typeName, addressSpace } = info;
  const kind = kindOf(info);
  const readOnly = kind === 'value' || info.isConst || addressSpace === 'constant';
  return {
    name,
    type: typeName,
    kind,
    addressSpace,
    access: (kind === 'image' && info.access) || (readOnly ? 'read' : 'read-write'),
    layout: types.find(typeName.replace(/\s*\*$/, '')),
  };
}

/** Asks the driver, which sees the kernels and parameters that macros hide from any parser. */
export function reflectKernels(
  program: Program,
  device: Device,
  types: ProgramTypes,
): KernelInfo[] {
  return program.kernelNames.map((name) => {
    using kernel = program.createKernel(name);
    const args = Array.from({ length: kernel.argCount }, (_, i) => kernel.getArgInfo(i));
    return {
      name,
      args: args.filter((arg) => arg.name !== FILLER_NAME).map((arg) => describeArg(arg, types)),
      ...kernel.getWorkGroupInfo(device),
    };
  });
}
