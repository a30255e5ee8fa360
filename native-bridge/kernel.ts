import { type Address, cl } from './api';
import { CL } from './constants';
import type { Device } from './device';
import { Handle } from './handle';
import { Info } from './info';
import { SvmBuffer, type Memory, type Sampler } from './memory';

/** A memory object or sampler, a value's bytes, a size of `__local` memory, or a null pointer. */
export type KernelArgument =
  Memory | Sampler | ArrayBufferView | { readonly localBytes: number } | null;

export interface ArgInfo {
  readonly name: string;
  readonly typeName: string;
  readonly addressSpace: 'global' | 'constant' | 'local' | 'private';
  /** Of an image or a pipe. */
  readonly access?: 'read' | 'write' | 'read-write';
  readonly isConst: boolean;
}

export interface WorkGroupInfo {
  readonly workGroupSize: number;
  readonly preferredMultiple: number;
  readonly requiredWorkGroupSize?: readonly number[];
  readonly localMemory: number;
  readonly privateMemory: number;
}

const ADDRESS_SPACES: Record<number, ArgInfo['addressSpace']> = {
  [CL.KERNEL_ARG_ADDRESS_GLOBAL]: 'global',
  [CL.KERNEL_ARG_ADDRESS_CONSTANT]: 'constant',
  [CL.KERNEL_ARG_ADDRESS_LOCAL]: 'local',
};

const ACCESS: Record<number, ArgInfo['access']> = {
  [CL.KERNEL_ARG_ACCESS_READ_ONLY]: 'read',
  [CL.KERNEL_ARG_ACCESS_WRITE_ONLY]: 'write',
  [CL.KERNEL_ARG_ACCESS_READ_WRITE]: 'read-write',
};

const handle = new BigUint64Array(1);
const isReleased = (argument?: Handle) => argument?.released;

export class Kernel extends Handle {
  /** By index. OpenCL does not retain a kernel's arguments. */
  private readonly handles: (Handle | undefined)[] = [];

  constructor(
    id: Address,
    readonly name: string,
  ) {
    super(id, (kernel) => cl.clReleaseKernel(kernel));
  }

  protected get kind(): string {
    return 'kernel';
  }

  get argCount(): number {
    return new Info((...args) => cl.clGetKernelInfo(this.id, ...args)).number(CL.KERNEL_NUM_ARGS);
  }

  setArg(index: number, value: KernelArgument): void {
    if (ArrayBuffer.isView(value)) {
      cl.clSetKernelArg(this.id, index, value.byteLength, value);
    } else if (value instanceof SvmBuffer) {
      cl.clSetKernelArgSVMPointer(this.id, index, value.id);
    } else if (value && 'localBytes' in value) {
      cl.clSetKernelArg(this.id, index, value.localBytes, null);
    } else {
      handle[0] = value?.id ?? 0n;
      cl.clSetKernelArg(this.id, index, handle.byteLength, handle);
    }
    this.handles[index] = value instanceof Handle ? value : undefined;
  }

  /** The handle to launch. Throws if an argument has been released since it was set. */
  get launchId(): Address {
    const index = this.handles.findIndex(isReleased);
    if (index < 0) return this.id;
    throw new Error(`Argument ${index} of kernel ${this.name} was already released.`);
  }

  setArgs(...values: KernelArgument[]): this {
    values.forEach((value, index) => this.setArg(index, value));
    return this;
  }

  /** Needs a program built with `-cl-kernel-arg-info`. */
  getArgInfo(index: number): ArgInfo {
    const info = new Info((...args) => cl.clGetKernelArgInfo(this.id, index, ...args));
    return {
      name: info.string(CL.KERNEL_ARG_NAME),
      typeName: info.string(CL.KERNEL_ARG_TYPE_NAME),
      addressSpace: ADDRESS_SPACES[info.number(CL.KERNEL_ARG_ADDRESS_QUALIFIER)] ?? 'private',
      access: ACCESS[info.number(CL.KERNEL_ARG_ACCESS_QUALIFIER)],
      isConst: (info.number(CL.KERNEL_ARG_TYPE_QUALIFIER) & CL.KERNEL_ARG_TYPE_CONST) !== 0,
    };
  }

  getWorkGroupInfo(device: Device): WorkGroupInfo {
    const info = new Info((...args) => cl.clGetKernelWorkGroupInfo(this.id, device.id, ...args));
    const required = info.sizes(CL.KERNEL_COMPILE_WORK_GROUP_SIZE);
    return {
      workGroupSize: info.number(CL.KERNEL_WORK_GROUP_SIZE),
      preferredMultiple: info.number(CL.KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE),
      requiredWorkGroupSize: required[0] ? required : undefined,
      localMemory: info.number(CL.KERNEL_LOCAL_MEM_SIZE),
      privateMemory: info.number(CL.KERNEL_PRIVATE_MEM_SIZE),
    };
  }
}
