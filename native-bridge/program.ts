import koffi from 'koffi';
import { ErrorCode } from '../shared/opencl/error-codes';
import { type Address, cl } from './api';
import { CL } from './constants';
import type { Device } from './device';
import { BuildError, OpenCLError } from './error';
import { Handle } from './handle';
import { Info } from './info';
import { Kernel } from './kernel';

const FAILURES: readonly number[] = [
  ErrorCode.CL_BUILD_PROGRAM_FAILURE,
  ErrorCode.CL_COMPILE_PROGRAM_FAILURE,
];

export class Program extends Handle {
  private readonly info = new Info((...args) => cl.clGetProgramInfo(this.id, ...args));

  constructor(
    id: Address,
    private readonly devices: readonly Device[],
  ) {
    super(id, (program) => cl.clReleaseProgram(program));
  }

  protected get kind(): string {
    return 'program';
  }

  /** Builds for every device of the context. Throws a `BuildError` that holds the log. */
  build(options = ''): this {
    return this.withLog(() => cl.clBuildProgram(this.id, 0, null, options, null, null));
  }

  /** Makes it a unit for `Context.linkProgram`. Throws a `BuildError` that holds the log. */
  compile(options = ''): this {
    return this.withLog(() =>
      cl.clCompileProgram(this.id, 0, null, options, 0, null, null, null, null),
    );
  }

  private withLog(call: () => void): this {
    try {
      call();
    } catch (error) {
      if (!(error instanceof OpenCLError && FAILURES.includes(error.code))) throw error;
      const logs = new Set(this.devices.map((device) => this.getBuildLog(device)));
      throw new BuildError(error.code, [...logs].join('\n'), error.call);
    }
    return this;
  }

  getBuildLog(device = this.devices[0]!): string {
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
