import type { ScalarName } from '../../shared/types/model';

/** The longest text that `formatScalar` usually gives for each type, in characters. */
export const SCALAR_WIDTHS: Readonly<Record<ScalarName, number>> = {
  char: 4,
  uchar: 3,
  short: 6,
  ushort: 5,
  int: 11,
  uint: 10,
  long: 20,
  ulong: 20,
  half: 11,
  float: 15,
  double: 24,
};
