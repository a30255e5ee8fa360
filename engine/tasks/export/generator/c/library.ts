import type { Library } from '../lines';
import { CHECKING } from './library-checking';
import { HOST } from './library-host';
import { NUMBERS } from './library-numbers';
import { OPENCL } from './library-opencl';
import { SETTINGS } from './library-settings';
import { TIMING } from './library-timing';

export const library: Library = {
  ...HOST,
  ...SETTINGS,
  ...OPENCL,
  ...TIMING,
  ...NUMBERS,
  ...CHECKING,
};
