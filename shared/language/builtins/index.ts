import { CONSTANTS } from './constants';
import { KEYWORD_ENTRIES } from './keywords';
import { MATH_FUNCTIONS } from './math';
import { MEMORY_FUNCTIONS } from './memory';
import type { Builtin } from './table';
import { TYPES } from './types';
import { WORK_FUNCTIONS } from './work';

export type { Builtin } from './table';

/** All that OpenCL C 1.2 to 3.0 and the Khronos extensions declare, by name. */
export const BUILTINS: ReadonlyMap<string, Builtin> = new Map(
  [KEYWORD_ENTRIES, TYPES, CONSTANTS, WORK_FUNCTIONS, MATH_FUNCTIONS, MEMORY_FUNCTIONS]
    .flat()
    .map((builtin) => [builtin.name, builtin]),
);
