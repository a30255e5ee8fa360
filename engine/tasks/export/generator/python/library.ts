import type { Library } from '../lines';
import { CHECKING } from './library-checking';
import { NUMBERS } from './library-numbers';
import { OPENCL } from './library-opencl';
import { SETTINGS } from './library-settings';

export const library: Library = { ...SETTINGS, ...OPENCL, ...NUMBERS, ...CHECKING };
