import { ErrorCode, OpenCLError, type Program } from '../../native-bridge';
import { plural } from '../../shared/format';
import type { KernelInfo } from '../../shared/kernel';
import { at, fail, ProblemError } from '../../shared/problem';
import type { ProgramSource } from '../protocol/requests';
import { isSpirv } from '../source/binary';
import { ARG_INFO, attempt, type Compiled } from './compile';
import { reflectKernels } from './reflection';
import type { Runtime } from './runtime';
import type { ProgramTypes } from './types';

const path = ['binary'];

function create({ context, device }: Runtime, bytes: Buffer): Program {
  if (!bytes.length) fail('input', 'The binary is an empty file.');
  const spirv = isSpirv(bytes);
  try {
    return spirv ? context.createProgramWithIL(bytes) : context.createProgramWithBinaries([bytes]);
  } catch (error) {
    if (!(error instanceof OpenCLError)) throw error;
    const cause = spirv
      ? 'The module is damaged, or of a version or a kind that the driver lacks.'
      : 'A binary suits only the device and the driver that made it.';
    const message = `${device.name} does not take this binary: ${error.call} returned ${error.codeName}.`;
    throw new ProblemError([{ ...error.problems[0]!, kind: 'build', message, hints: [cause] }]);
  }
}

/** Hands SPIR-V or a driver's own binary to the driver. The caller releases the program. */
export function loadBinary(runtime: Runtime, { binary, options }: ProgramSource): Compiled {
  const program = at(path, () => create(runtime, Buffer.from(binary!, 'base64')));
  const { failure, log } = attempt(program, () => program.build([ARG_INFO, ...options].join(' ')));
  return { program, log, failure: failure && { ...failure, path } };
}

/** The kernels of a binary that has no sources to declare them. */
export function reflectBinary(program: Program, { device }: Runtime, types: ProgramTypes) {
  try {
    return reflectKernels(program, device, types);
  } catch (error) {
    const unknown =
      error instanceof OpenCLError && error.code === ErrorCode.CL_KERNEL_ARG_INFO_NOT_AVAILABLE;
    if (!unknown) throw error;
    const [name] = program.kernelNames;
    return fail('build', `The driver can't say what arguments the kernels of this binary take.`, {
      path,
      hints: [
        `Declare them in a file of "sources", as in: kernel void ${name}(global float *x, int n) {}`,
      ],
    });
  }
}

/** The kernels of a binary, with the arguments that its sources declare for them. */
export function declaredKernels(
  program: Program,
  { device }: Runtime,
  declared: readonly KernelInfo[],
): KernelInfo[] {
  const names = program.kernelNames;
  return declared.map(({ name, args }) => {
    if (!names.includes(name)) {
      const message = `The sources declare kernel ${name}, but the binary has only: ${names.join(', ') || 'none'}.`;
      fail('build', message, { path });
    }
    using kernel = program.createKernel(name);
    if (kernel.argCount !== args.length) {
      const message = `The sources declare ${name} with ${plural(args.length, 'argument')}, but in the binary it takes ${kernel.argCount}.`;
      fail('build', message, { path });
    }
    return { name, args, ...kernel.getWorkGroupInfo(device) };
  });
}
