// A number's way from a kernel into a message.
import type { ScalarName } from '../../../shared/types/model';
import { formatScalar, SCALARS } from '../../../shared/types/scalars';
import type { Type } from '../../clang/tree';
import { scalarOf } from '../../clang/types';
import type { Code } from '../probe';

const SAME_SIZE: Readonly<Record<string, string>> = {
  half: 'ushort',
  float: 'uint',
  double: 'ulong',
};

/** The unsigned integer type that holds a floating-point type's bits. */
export const bitsTypeOf = (type: Type): string | undefined => SAME_SIZE[scalarOf(type)!];

/** One lane of `type`, as a report's value. */
export const bitsOf = (lane: Code, type: Type): Code =>
  bitsTypeOf(type) ? `as_${bitsTypeOf(type)}(${lane})` : `(ulong)(${lane})`;

export function numberOf(bits: bigint, type: Type): number | bigint {
  const view = new DataView(new ArrayBuffer(8));
  view.setBigUint64(0, bits, true);
  return (SCALARS[scalarOf(type) as ScalarName] ?? SCALARS.uchar).read(view, 0);
}

export const numberText = (bits: bigint, type: Type): string =>
  formatScalar(scalarOf(type) as ScalarName, numberOf(bits, type));
