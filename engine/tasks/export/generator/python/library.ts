import type { Library } from '../lines';
import { CHECKING } from './library-checking';
import { NUMBERS } from './library-numbers';
import { OPENCL } from './library-opencl';

export const library: Library = { ...OPENCL, ...NUMBERS, ...CHECKING };
