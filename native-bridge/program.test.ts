import { describe, expect, it } from 'vitest';
import { ALL_DRIVERS, driverEnvironment, DRIVERS } from '../testing/drivers';
import { bestDevice, BuildError, checkCLError, Context, OpenCLError } from '.';

Object.assign(process.env, driverEnvironment(...ALL_DRIVERS));

function thrownBy(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
}

describe.each(ALL_DRIVERS)('a program on %s', (driver) => {
  const device = bestDevice(DRIVERS[driver]);

  it('runs from the binary of its source', () => {
    using context = new Context(device);
    using source = context.createProgram('kernel void one(global int *x) { *x = 1; }');
    using program = context.createProgramWithBinaries(source.build().getBinaries());
    expect(program.build().kernelNames).toEqual(['one']);
    using queue = context.createQueue();
    using buffer = context.createBuffer(4);
    using kernel = program.createKernel('one');
    const result = new Int32Array(1);
    queue.task(kernel.setArgs(buffer)).release();
    queue.readBuffer(buffer, result, { blocking: true }).release();
    expect(result[0]).toBe(1);
    expect(thrownBy(() => program.createKernel('two'))).toMatchObject({
      code: -46,
      codeName: 'CL_INVALID_KERNEL_NAME',
      call: 'clCreateKernel',
    });
  });

  it("fails with the compiler's log", () => {
    using context = new Context(device);
    using program = context.createProgram('kernel void f() { nonsense; }');
    const error = thrownBy(() => program.build());
    expect(error).toBeInstanceOf(BuildError);
    expect(error).toMatchObject({ code: -11, message: expect.stringContaining("'nonsense'") });
  });

  it('refuses what is not SPIR-V, or SPIR-V where the device takes none', () => {
    using context = new Context(device);
    expect(() => context.createProgramWithIL(new Uint8Array(20))).toThrow(/SPIR-V|WithIL/);
  });
});

describe('checkCLError', () => {
  const forms = (code) => {
    const padded = Buffer.alloc(7);
    padded.writeInt32LE(code, 3);
    return [code, Int32Array.of(code), Int32Array.of(code).buffer, padded.subarray(3)];
  };

  it('takes a number, an Int32Array or bytes', () => {
    for (const status of forms(0)) checkCLError(status);
    for (const status of forms(-54)) {
      const error = thrownBy(() => checkCLError(status, 'clFoo'));
      expect(error).toBeInstanceOf(OpenCLError);
      expect(error.message).toContain('clFoo failed with CL_INVALID_WORK_GROUP_SIZE (-54)');
    }
  });

  it('refuses too few bytes', () => {
    expect(() => checkCLError(new Uint8Array(2))).toThrow('has 4 bytes');
  });
});
