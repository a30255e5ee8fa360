import type { Kernel, Program } from '../../native-bridge';
import { tokenize } from '../../shared/c/lexer';
import { parse } from '../../shared/c/statements';
import { isDeclarator, isKernel, nodesOf } from '../../shared/c/walk';

// Asked for argument info, NVIDIA's compiler writes PTX that its own assembler rejects for any
// kernel that has no parameter. Such a kernel is given one, which the job never sees.
export const FILLER_NAME = 'clwb_filler';

const REJECTION = /ptx input, line \d+; fatal\s*: Parsing error near '}'/;

export const rejectsParameterless = (log: string): boolean => REJECTION.test(log);

export function withFillers(text: string): string {
  // A macro may define a kernel too, so its body is read as code.
  const tokens = [...tokenize(text, { splitDirectives: true })];
  const tree = parse(tokens.filter((token) => token.text !== '##' && token.text !== '\\'));
  const kernels = nodesOf(tree).filter(isDeclarator).filter(isKernel);
  return kernels.reduceRight((filled, { parameters, offset }) => {
    if (!parameters || parameters.some(({ type }) => type.name !== 'void')) return filled;
    const at = parameters[0]?.start ?? text.indexOf('(', offset) + 1;
    return `${filled.slice(0, at)}int ${FILLER_NAME}${filled.slice(parameters[0]?.end ?? at)}`;
  }, text);
}

/** A kernel that needs only the job's own arguments. */
export function createKernel(program: Program, name: string): Kernel {
  const kernel = program.createKernel(name);
  if (kernel.argCount === 1 && kernel.getArgInfo(0).name === FILLER_NAME) {
    kernel.setArg(0, new Int32Array(1));
  }
  return kernel;
}
