import { BUILTINS } from '../../../shared/language/builtins';
import { type Advice, type ProblemContext, replaceWord, type Rule, UNKNOWN_NAME } from './rule';

/** Their size differs between host and device, so a kernel can't take them. */
const PARAMETER_TYPES = new Map([
  ['size_t', 'ulong'],
  ['uintptr_t', 'ulong'],
  ['ptrdiff_t', 'long'],
  ['intptr_t', 'long'],
  ['bool', 'int'],
  ['_Bool', 'int'],
]);

function parameterType(spelling: string, found: ProblemContext): Advice | undefined {
  const instead = PARAMETER_TYPES.get(spelling);
  if (!instead) return undefined;
  const type = spelling === '_Bool' ? 'bool' : spelling;
  return {
    message: `'${type}' cannot be used as the type of a kernel parameter. Use ${instead} instead.`,
    hints: ['Its size may differ between the host and the device.'],
    fixes: replaceWord(type, instead, found),
  };
}

const FROM_CUDA = new Map([
  ['threadIdx', 'get_local_id(0)'],
  ['blockIdx', 'get_group_id(0)'],
  ['blockDim', 'get_local_size(0)'],
  ['gridDim', 'get_num_groups(0)'],
  ['__syncthreads', 'barrier(CLK_LOCAL_MEM_FENCE)'],
  ['__global__', '__kernel'],
  ['__shared__', '__local'],
  ['atomicAdd', 'atomic_add'],
  ['atomicCAS', 'atomic_cmpxchg'],
]);

/** The built-in behind one of C's own names: `sqrtf`, `uint32_t`. */
function fromC(name: string): string | undefined {
  const [, unsigned, bits] = /^(u?)int(8|16|32|64)_t$/.exec(name) ?? [];
  if (bits) return unsigned! + { 8: 'char', 16: 'short', 32: 'int', 64: 'long' }[bits];
  const plain = name.replace(/f$/, '');
  return plain !== name && BUILTINS.get(plain)?.kind === 'function' ? plain : undefined;
}

function foreignName(name: string, found: ProblemContext): Advice | undefined {
  const cuda = FROM_CUDA.get(name);
  if (cuda) return { hints: [`${name} is CUDA. OpenCL C has ${cuda}.`] };
  const own = fromC(name);
  if (!own) return undefined;
  return { hints: [`OpenCL C calls it ${own}.`], fixes: replaceWord(name, own, found) };
}

function undefinedMacro(name: string, { problems, problem }: ProblemContext): Advice | undefined {
  const isType = problems.some(({ message }) => message.startsWith(`unknown type name '${name}'`));
  const likely = /^[A-Z][A-Z\d_]*$/.test(name) || (isType && !/did you mean/.test(problem.message));
  if (!likely || /^CLK?_/.test(name) || /function/.test(problem.message)) return undefined;
  const value = isType ? 'float' : 16;
  return {
    hints: [`If ${name} is a macro that the host sets, as with -D${name}=${value}, define it.`],
    fixes: [
      {
        title: `Add it as a define: ${name} = ${value}`,
        job: [{ path: ['defines', name], value }],
      },
    ],
  };
}

function misspelling(name: string, found: ProblemContext): Advice | undefined {
  const meant = /did you mean '(\w+)'/.exec(found.problem.message)?.[1];
  if (!meant || BUILTINS.get(meant)?.kind === 'keyword') return undefined;
  return { fixes: replaceWord(name, meant, found) };
}

export const NAME_RULES: Rule[] = [
  {
    pattern: /^'(?:\w+ )*(\w+)'.* cannot be used as the type of a kernel parameter/,
    advise: parameterType,
  },
  { pattern: /argument whose type is, or contains, type (\w+)/, advise: parameterType },
  { pattern: UNKNOWN_NAME, advise: foreignName },
  { pattern: UNKNOWN_NAME, advise: misspelling },
  { pattern: UNKNOWN_NAME, advise: undefinedMacro },
];
