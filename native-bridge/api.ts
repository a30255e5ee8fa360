import koffi from 'koffi';
import { fail } from '../shared/problem';
import { checkCLError } from './error';
import { loader } from './loader';

/** A pointer or an OpenCL handle. */
export type Address = bigint;

const C_TYPES = {
  p: 'void *',
  // A bare address, for the calls of a launch loop: koffi passes it in half a pointer's time.
  a: 'uintptr_t',
  s: 'const char *',
  S: 'const char **',
  u: 'uint32_t',
  i: 'int32_t',
  z: 'size_t',
  b: 'uint64_t', // cl_bitfield
} as const;

/** Functions that return their status. A letter a parameter, from `C_TYPES`. */
const STATUS_CALLS = {
  clGetPlatformIDs: 'upp',
  clGetPlatformInfo: 'puzpp',
  clGetDeviceIDs: 'pbupp',
  clGetDeviceInfo: 'puzpp',
  clRetainContext: 'p',
  clReleaseContext: 'p',
  clReleaseCommandQueue: 'p',
  clFlush: 'p',
  clFinish: 'p',
  clReleaseMemObject: 'p',
  clGetSupportedImageFormats: 'pbuupp',
  clGetImageInfo: 'puzpp',
  clReleaseSampler: 'p',
  clBuildProgram: 'pupspp',
  clCompileProgram: 'pupsupppp',
  clGetProgramInfo: 'puzpp',
  clGetProgramBuildInfo: 'ppuzpp',
  clReleaseProgram: 'p',
  clSetKernelArg: 'puzp',
  clSetKernelArgSVMPointer: 'pup',
  clGetKernelInfo: 'puzpp',
  clGetKernelArgInfo: 'puuzpp',
  clGetKernelWorkGroupInfo: 'ppuzpp',
  clReleaseKernel: 'p',
  clWaitForEvents: 'up',
  clGetEventInfo: 'puzpp',
  clGetEventProfilingInfo: 'auzaa',
  clSetUserEventStatus: 'pi',
  clRetainEvent: 'p',
  clReleaseEvent: 'a',
  clEnqueueReadBuffer: 'ppuzzpupp',
  clEnqueueWriteBuffer: 'ppuzzpupp',
  clEnqueueCopyBuffer: 'pppzzzupp',
  clEnqueueFillBuffer: 'pppzzzupp',
  clEnqueueReadBufferRect: 'ppupppzzzzpupp',
  clEnqueueWriteBufferRect: 'ppupppzzzzpupp',
  clEnqueueCopyBufferRect: 'ppppppzzzzupp',
  clEnqueueReadImage: 'ppuppzzpupp',
  clEnqueueWriteImage: 'ppuppzzpupp',
  clEnqueueCopyImage: 'ppppppupp',
  clEnqueueFillImage: 'pppppupp',
  clEnqueueCopyImageToBuffer: 'pppppzupp',
  clEnqueueCopyBufferToImage: 'pppzppupp',
  clEnqueueUnmapMemObject: 'pppupp',
  clEnqueueMigrateMemObjects: 'pupbupp',
  clEnqueueSVMMemcpy: 'puppzupp',
  clEnqueueSVMMemFill: 'pppzzupp',
  clEnqueueSVMMap: 'pubpzupp',
  clEnqueueSVMUnmap: 'ppupp',
  clEnqueueNDRangeKernel: 'aauaaaupa',
  clEnqueueTask: 'ppupp',
  clEnqueueNativeKernel: 'pppzuppupp',
  clEnqueueMarkerWithWaitList: 'pupp',
  clEnqueueBarrierWithWaitList: 'pupp',
} as const;

/** Functions that return a pointer. Their last parameter, `errcode_ret`, is left out here. */
const POINTER_CALLS = {
  clCreateContext: 'puppp',
  clCreateCommandQueue: 'ppb',
  clCreateBuffer: 'pbzp',
  clCreateSubBuffer: 'pbup',
  clCreateImage: 'pbppp',
  clCreateSampler: 'puuu',
  clCreateProgramWithSource: 'puSp',
  clCreateProgramWithBinary: 'pupppp',
  clCreateProgramWithIL: 'ppz',
  clCreateKernel: 'ps',
  clCreateUserEvent: 'p',
  clEnqueueMapBuffer: 'ppubzzupp',
  clEnqueueMapImage: 'ppubppppupp',
} as const;

export type Argument = number | bigint | string | readonly string[] | ArrayBufferView | null;
type Binding<Result> = (...args: Argument[]) => Result;
type Api = Record<keyof typeof STATUS_CALLS, Binding<void>> &
  Record<keyof typeof POINTER_CALLS, Binding<Address>>;

function symbol<Result>(name: string, result: string, signature: string): Binding<Result> {
  const parameters = [...signature].map((letter) => C_TYPES[letter as keyof typeof C_TYPES]);
  const library = loader();
  try {
    return library.func(name, result, parameters);
  } catch {
    return fail('device', `This system's OpenCL loader is too old to have ${name}.`);
  }
}

function bindStatusCall(name: string, signature: string): Binding<void> {
  const call = symbol<number>(name, 'int32_t', signature);
  return (...args) => checkCLError(call(...args), name);
}

function bindPointerCall(name: string, signature: string): Binding<Address> {
  const call = symbol<Address>(name, 'void *', `${signature}p`);
  return (...args) => {
    const errcode = new Int32Array(1);
    const pointer = call(...args, errcode);
    checkCLError(errcode, name);
    return pointer;
  };
}

const bindings: Record<string, Binding<unknown>> = {};
for (const [calls, bind] of [
  [STATUS_CALLS, bindStatusCall],
  [POINTER_CALLS, bindPointerCall],
] as const) {
  for (const [name, signature] of Object.entries(calls)) {
    bindings[name] = (...args) => (bindings[name] = bind(name, signature))(...args);
  }
}

/**
 * The C API, with every status checked. A function is looked up when it is first called, so an
 * old loader fails only the calls that it lacks.
 */
export const cl = bindings as Api;

/** A function as it is, for the calls of a launch loop, which check its status themselves. */
export const unchecked = (name: keyof typeof STATUS_CALLS): Binding<number> =>
  symbol(name, 'int32_t', STATUS_CALLS[name]);

/** Functions that fit neither table: two have no status, and a failed link still gives a program. */
const OTHER_CALLS = {
  clSVMAlloc: ['void *', 'pbzu'],
  clSVMFree: ['void', 'pp'],
  clLinkProgram: ['void *', 'pupsupppp'],
} as const;

export const callAsIs = (name: keyof typeof OTHER_CALLS, ...args: Argument[]) =>
  symbol<Address | null>(name, OTHER_CALLS[name][0], OTHER_CALLS[name][1])(...args);

/** An array of `size_t`. Like every pointer here it is 64 bits wide. */
export const sizes = (values: readonly number[]): BigUint64Array =>
  BigUint64Array.from(values, (value) => BigInt(value));

/** Good for as long as the array is reachable. Asking moves a small array out of the heap for good. */
export const addressOf = (array: ArrayBufferView | null): number =>
  array ? Number(koffi.address(array)) : 0;

export const addresses = (handles: readonly { readonly id: Address }[]): BigUint64Array =>
  BigUint64Array.from(handles, (handle) => handle.id);
