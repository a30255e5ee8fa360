import type { Library } from '../lines';
import { CHECKING } from './library-checking';
import { HOST } from './library-host';
import { NUMBERS } from './library-numbers';
import { OPENCL } from './library-opencl';

export const library: Library = { ...HOST, ...OPENCL, ...NUMBERS, ...CHECKING };
