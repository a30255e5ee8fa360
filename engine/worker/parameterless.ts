import type { Kernel, Program } from '../../native-bridge';

// Asked for argument info, NVIDIA's compiler writes PTX that its own assembler rejects for any
// kernel that has no parameter. Such a kernel is given one, which the job never sees.
export const FILLER_NAME = 'clwb_filler';

const REJECTION = /ptx input, line \d+; fatal\s*: Parsing error near '}'/;
const EMPTY_LIST = /\b((?:__)?kernel\b[^;{}]*?\bvoid\b[^;{}]*?\w\s*\()(\s*)(?:void)?(?=\s*\))/g;

export const rejectsParameterless = (log: string): boolean => REJECTION.test(log);

export const withFillers = (text: string): string =>
  text.replace(EMPTY_LIST, `$1$2int ${FILLER_NAME}`);

/** A kernel that needs only the job's own arguments. */
export function createKernel(program: Program, name: string): Kernel {
  const kernel = program.createKernel(name);
  if (kernel.argCount === 1 && kernel.getArgInfo(0).name === FILLER_NAME) {
    kernel.setArg(0, new Int32Array(1));
  }
  return kernel;
}
