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

/** Throws unless `status` is `CL_SUCCESS`. It is a return value, or what `errcode_ret` points at. */
export function checkCLError(status: number | ArrayBufferView, call?: string): void {
  const code =
    typeof status === 'number'
      ? status
      : new DataView(status.buffer, status.byteOffset, status.byteLength).getInt32(0, true);
  if (code !== 0) throw new OpenCLError(code, call);
}
