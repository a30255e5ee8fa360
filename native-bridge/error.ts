import { getErrcodeName } from '../shared/opencl/error-codes';
import { openclProblem } from '../shared/opencl/explain';
import { ProblemError } from '../shared/problem';

/** A call to OpenCL that did not return `CL_SUCCESS`. */
export class OpenCLError extends ProblemError {
  override readonly name = 'OpenCLError';
  /** The code's name, such as `CL_INVALID_VALUE`. */
  readonly codeName: string;

  constructor(
    readonly code: number,
    readonly call = 'An OpenCL call',
  ) {
    super([openclProblem(code, call)]);
    this.codeName = getErrcodeName(code);
  }
}

/** A program that did not build. The message ends with the compiler's log. */
export class BuildError extends OpenCLError {
  constructor(
    code: number,
    readonly log: string,
    call = 'clBuildProgram',
  ) {
    super(code, call);
    this.message = `${this.message}\n${log}`.trimEnd();
  }
}

function readErrcode(status: ArrayBufferView | ArrayBuffer): number {
  if (status.byteLength < 4) {
    throw new RangeError(`An errcode_ret has 4 bytes, but this has ${status.byteLength}.`);
  }
  const view = ArrayBuffer.isView(status)
    ? new DataView(status.buffer, status.byteOffset)
    : new DataView(status);
  return view.getInt32(0, true);
}

/** Throws unless `status` is `CL_SUCCESS`. It is a return value, or what `errcode_ret` points at. */
export function checkCLError(status: number | ArrayBufferView | ArrayBuffer, call?: string): void {
  const code = typeof status === 'number' ? status : readErrcode(status);
  if (code !== 0) throw new OpenCLError(code, call);
}
