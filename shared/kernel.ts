import { REFUSED_KERNEL } from './opencl/explanations/launch';
import { errorFields, violation } from './opencl/violation';
import { problem, ProblemError, type JobPath, type Problem } from './problem';
import { listOf, quote } from './text/quote';
import { didYouMean, respell } from './text/suggest';
import type { ImageSuffix } from './types/image';
import type { ClType } from './types/model';

/** One parameter of a kernel, from the driver's reflection. */
export interface KernelArg {
  readonly name: string;
  /** As the driver spells it: `float*`, `int`, `image2d_t`. */
  readonly type: string;
  /** `buffer` is a pointer to global or constant memory, and `value` anything passed by value. */
  readonly kind: 'buffer' | 'local' | 'value' | 'image' | 'sampler' | 'other';
  readonly addressSpace: 'global' | 'constant' | 'local' | 'private';
  /** `read` for what the kernel cannot write: `const`, `__constant` or `__read_only`. */
  readonly access: 'read' | 'write' | 'read-write';
  /** The layout of the value, or of what the pointer points at. Absent for `void*` and images. */
  readonly layout?: ClType;
  /** The source's typedef for an image or a sampler. `type` has what it stands for. */
  readonly alias?: string;
  /** For an image, which `read_image` or `write_image` function the kernel uses on it. */
  readonly imageSuffix?: ImageSuffix;
}

/** Whether its value in a job is the name of one of the job's buffers or images. */
export const takesMemory = ({ kind }: KernelArg): boolean => kind === 'buffer' || kind === 'image';

/** How a job names a kernel or a type of one of its further programs: `blur.apply`. */
export const qualified = (program: string | undefined, name: string): string =>
  program === undefined ? name : `${program}.${name}`;

export const programOf = (name: string): string | undefined => /^(\w+)\./.exec(name)?.[1];

/** The name that its program has for it. */
export const unqualified = (name: string): string => name.replace(/^\w+\./, '');

export interface KernelInfo {
  /** As the job names it. */
  readonly name: string;
  readonly args: readonly KernelArg[];
  /** The most work-items in a work-group, for this kernel on this device. */
  readonly workGroupSize: number;
  readonly preferredMultiple: number;
  /** From `reqd_work_group_size`. */
  readonly requiredWorkGroupSize?: readonly number[];
  /** In bytes, before any `__local` argument is set. */
  readonly localMemory: number;
  readonly privateMemory: number;
}

/** For a kernel that the driver built, but would not create. */
export function refusedKernel(name: string): Problem {
  const fields = { ...errorFields('CL_INVALID_KERNEL'), call: 'clCreateKernel' };
  const message = `The driver built the program, but can't run kernel ${name}: clCreateKernel returned CL_INVALID_KERNEL (-48). Other kernels are not affected.`;
  return problem('build', message, { ...fields, hints: [REFUSED_KERNEL] });
}

/** `findKernel`, for a build in which the driver may have refused some. */
export function findBuiltKernel(
  { kernels, refused }: { kernels: readonly KernelInfo[]; refused?: readonly string[] },
  name: string,
  path?: JobPath,
): KernelInfo {
  if (refused?.includes(name)) throw new ProblemError([refusedKernel(name)]);
  return findKernel(kernels, name, path);
}

/** `path` leads to the name in a job, for a fix to correct it. */
export function findKernel(
  kernels: readonly KernelInfo[],
  name: string,
  path?: JobPath,
): KernelInfo {
  const kernel = kernels.find((candidate) => candidate.name === name);
  if (kernel) return kernel;
  const names = kernels.map((candidate) => candidate.name);
  const elsewhere = names.filter((known) => unqualified(known) === unqualified(name));
  if (elsewhere.length) {
    const owner = programOf(name) ? `Program ${programOf(name)}` : 'The main program';
    const message = `${owner} has no kernel "${unqualified(name)}". Did you mean ${listOf(elsewhere.map(quote), 'or')}?`;
    const fixes =
      path &&
      elsewhere.map((value) => ({ title: `Change it to ${value}`, job: [{ path, value }] }));
    violation('CL_INVALID_KERNEL_NAME', message, { fixes });
  }
  const help = didYouMean(name, names) || ` It has: ${names.join(', ') || 'none'}.`;
  return violation('CL_INVALID_KERNEL_NAME', `The program has no kernel "${name}".${help}`, {
    fixes: path && respell(name, names, path),
  });
}
