import koffi from 'koffi';
import { type Address, cl } from './api';
import { CL } from './constants';
import type { Device } from './device';
import { Handle } from './handle';
import { Info } from './info';
import { Kernel } from './kernel';

export class Program extends Handle {
  private readonly info = new Info((...args) => cl.clGetProgramInfo(this.id, ...args));

  constructor(id: Address) {
    super(id, (program) => cl.clReleaseProgram(program));
  }

  protected get kind(): string {
    return 'program';
  }

  /** Builds for every device of the context. If it throws, `getBuildLog` says why. */
  build(options = ''): this {
    cl.clBuildProgram(this.id, 0, null, options, null, null);
    return this;
  }

  getBuildLog(device: Device): string {
    const info = new Info((...args) => cl.clGetProgramBuildInfo(this.id, device.id, ...args));
    return info.string(CL.PROGRAM_BUILD_LOG);
  }

  get kernelNames(): string[] {
    return this.info.string(CL.PROGRAM_KERNEL_NAMES).split(';').filter(Boolean);
  }

  /** One for each device of the context, in its order. */
  getBinaries(): Uint8Array[] {
    const binaries = this.info.sizes(CL.PROGRAM_BINARY_SIZES).map((size) => new Uint8Array(size));
    const pointers = BigUint64Array.from(binaries, (binary) => koffi.address(binary));
    cl.clGetProgramInfo(this.id, CL.PROGRAM_BINARIES, pointers.byteLength, pointers, null);
    return binaries;
  }

  createKernel(name: string): Kernel {
    return new Kernel(cl.clCreateKernel(this.id, name), name);
  }
}
