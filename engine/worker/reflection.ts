import {
  ErrorCode,
  OpenCLError,
  type ArgInfo,
  type Device,
  type Program,
} from '../../native-bridge';
import type { KernelArg, KernelInfo } from '../../shared/kernel';
import { builtinType } from '../../shared/types/builtin';
import { imageKindOf } from '../../shared/types/image';
import { imageSuffixIn } from '../types/image-use';
import { FILLER_NAME } from './parameterless';
import type { ProgramTypes } from './types';

const OPAQUE = /\b(image[123]d\w*|sampler|queue|clk_event)_t$/;

/** Drivers leave typedefs unresolved, those of images and samplers too. */
function opaqueTypeOf({ typeName }: ArgInfo, types: ProgramTypes): string | undefined {
  if (typeName.endsWith('*') || builtinType(typeName)) return undefined;
  const named = { kind: 'named', name: typeName } as const;
  return OPAQUE.exec((OPAQUE.test(typeName) ? named : types.outlined.resolve(named)).name)?.[0];
}

function kindOf(info: ArgInfo, opaque: string | undefined): KernelArg['kind'] {
  if (opaque) return imageKindOf(opaque) ? 'image' : opaque === 'sampler_t' ? 'sampler' : 'other';
  // Only a pipe has an access qualifier and is no image.
  if (info.access && !info.typeName.endsWith('*')) return 'other';
  if (info.addressSpace === 'private') return 'value';
  return info.addressSpace === 'local' ? 'local' : 'buffer';
}

/** The name of the value's type, or of what the pointer points at. */
function elementName(info: ArgInfo, types: ProgramTypes, lean: boolean): string | undefined {
  if (lean && ['global', 'constant'].includes(info.addressSpace)) return undefined;
  const name = info.typeName.replace(/\s*\*$/, '');
  return name === 'void' || opaqueTypeOf(info, types) ? undefined : name;
}

function describeArg(kernel: string, info: ArgInfo, types: ProgramTypes, lean: boolean): KernelArg {
  const { typeName, addressSpace } = info;
  // PoCL's macros rename whatever is called as a built-in is, such as `step` or `length`.
  const name = info.name.replace(/^_cl_/, '');
  const opaque = opaqueTypeOf(info, types);
  const kind = kindOf(info, opaque);
  const readOnly =
    ['value', 'sampler'].includes(kind) || info.isConst || addressSpace === 'constant';
  const element = elementName(info, types, lean);
  return {
    name,
    type: opaque ?? typeName,
    ...(opaque && !OPAQUE.test(typeName) && { alias: typeName }),
    kind,
    addressSpace,
    access: (kind === 'image' && info.access) || (readOnly ? 'read' : 'read-write'),
    layout: element === undefined ? undefined : types.find(element),
    ...(kind === 'image' && { imageSuffix: imageSuffixIn(types.outlined.functions, kernel, name) }),
  };
}

/** Apple's driver compiles each kernel for the GPU only here, and may fail on one of them. */
function tryKernel(program: Program, name: string) {
  try {
    return program.createKernel(name);
  } catch (error) {
    if (error instanceof OpenCLError && error.code === ErrorCode.CL_INVALID_KERNEL)
      return undefined;
    throw error;
  }
}

/** Asks the driver, which sees the kernels and parameters that macros hide from any parser. */
export function reflectKernels(
  program: Program,
  device: Device,
  types: ProgramTypes,
  lean = false,
): KernelInfo[] {
  const kernels = program.kernelNames.flatMap((name) => {
    using kernel = tryKernel(program, name);
    if (!kernel) return [];
    const args = Array.from({ length: kernel.argCount }, (_, i) => kernel.getArgInfo(i));
    return {
      name,
      args: args.filter((arg) => arg.name !== FILLER_NAME),
      ...kernel.getWorkGroupInfo(device),
    };
  });
  types.learn(
    kernels.flatMap(({ args }) => args.flatMap((arg) => elementName(arg, types, lean) ?? [])),
  );
  return kernels.map((kernel) => ({
    ...kernel,
    args: kernel.args.map((arg) => describeArg(kernel.name, arg, types.seenBy(kernel.name), lean)),
  }));
}
