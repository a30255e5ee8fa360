import { BUILTINS } from '../../../shared/language/builtins';
import { undefinedMacro } from './macros';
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
  ['threadIdx', 'get_local_id(0) for .x, and 1 and 2 for .y and .z'],
  ['blockIdx', 'get_group_id(0) for .x, and 1 and 2 for .y and .z'],
  ['blockDim', 'get_local_size(0) for .x, and 1 and 2 for .y and .z'],
  ['gridDim', 'get_num_groups(0) for .x, and 1 and 2 for .y and .z'],
  ['__syncthreads', 'barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)'],
  ['__global__', '__kernel'],
  ['__shared__', '__local'],
  ['atomicAdd', 'atomic_add, for integers only'],
  ['atomicCAS', 'atomic_cmpxchg'],
]);

/** C's functions for `float`, whose names without the f mean the same in OpenCL C. */
const C_MATH =
  /^(a?(?:sin|cos|tan)h?|atan2|sqrt|rsqrt|cbrt|exp(?:2|10|m1)?|log(?:2|10|1p|b)?|ilogb|pow|hypot|erfc?|[lt]gamma|ceil|floor|trunc|round|rint|f(?:abs|min|max|mod|ma|dim|rexp)|ldexp|modf|copysign|remainder|remquo|nextafter)f$/;

/** The built-in behind one of C's own names: `sqrtf`, `uint32_t`. */
function fromC(name: string): string | undefined {
  const [, unsigned, bits] = /^(u?)int(8|16|32|64)_t$/.exec(name) ?? [];
  if (bits) return unsigned! + { 8: 'char', 16: 'short', 32: 'int', 64: 'long' }[bits];
  return C_MATH.exec(name)?.[1];
}

function foreignName(name: string, found: ProblemContext): Advice | undefined {
  const cuda = FROM_CUDA.get(name);
  if (cuda) return { hints: [`${name} is CUDA. OpenCL C has ${cuda}.`] };
  const own = fromC(name);
  if (!own) return undefined;
  return { hints: [`OpenCL C calls it ${own}.`], fixes: replaceWord(name, own, found) };
}

function misspelling(name: string, found: ProblemContext): Advice | undefined {
  const meant = /did you mean '(\w+)'/.exec(found.problem.message)?.[1];
  if (!meant || BUILTINS.get(meant)?.kind === 'keyword') return undefined;
  // The compiler suggests `tile` for a `TILE` that the host should have set.
  const macro = undefinedMacro(name, found);
  const change = replaceWord(name, meant, found);
  const defines = macro?.fixes ?? [];
  const sameCase = meant === meant.toUpperCase();
  return {
    hints: macro?.hints,
    fixes: sameCase ? [...change, ...defines] : [...defines, ...change],
  };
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
