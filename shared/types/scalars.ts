import { halfFromNumber, halfToNumber } from './half';
import type { ScalarName } from './model';

/** 64-bit integers are bigints, so that nothing is lost. */
export type ScalarValue = number | bigint;

export interface Scalar {
  readonly size: number;
  /** The least and the greatest value of an integer type. Absent for floating point. */
  readonly range?: readonly [ScalarValue, ScalarValue];
  /** Little-endian, as every device in use is. */
  read(view: DataView, offset: number): ScalarValue;
  write(view: DataView, offset: number, value: ScalarValue): void;
}

const whole = (value: ScalarValue): bigint =>
  typeof value === 'bigint' ? value : BigInt(Math.trunc(value));

export const SCALARS: Readonly<Record<ScalarName, Scalar>> = {
  char: {
    size: 1,
    range: [-128, 127],
    read: (view, at) => view.getInt8(at),
    write: (view, at, value) => view.setInt8(at, Number(value)),
  },
  uchar: {
    size: 1,
    range: [0, 255],
    read: (view, at) => view.getUint8(at),
    write: (view, at, value) => view.setUint8(at, Number(value)),
  },
  short: {
    size: 2,
    range: [-32768, 32767],
    read: (view, at) => view.getInt16(at, true),
    write: (view, at, value) => view.setInt16(at, Number(value), true),
  },
  ushort: {
    size: 2,
    range: [0, 65535],
    read: (view, at) => view.getUint16(at, true),
    write: (view, at, value) => view.setUint16(at, Number(value), true),
  },
  int: {
    size: 4,
    range: [-(2 ** 31), 2 ** 31 - 1],
    read: (view, at) => view.getInt32(at, true),
    write: (view, at, value) => view.setInt32(at, Number(value), true),
  },
  uint: {
    size: 4,
    range: [0, 2 ** 32 - 1],
    read: (view, at) => view.getUint32(at, true),
    write: (view, at, value) => view.setUint32(at, Number(value), true),
  },
  long: {
    size: 8,
    range: [-(2n ** 63n), 2n ** 63n - 1n],
    read: (view, at) => view.getBigInt64(at, true),
    write: (view, at, value) => view.setBigInt64(at, whole(value), true),
  },
  ulong: {
    size: 8,
    range: [0n, 2n ** 64n - 1n],
    read: (view, at) => view.getBigUint64(at, true),
    write: (view, at, value) => view.setBigUint64(at, whole(value), true),
  },
  half: {
    size: 2,
    read: (view, at) => halfToNumber(view.getUint16(at, true)),
    write: (view, at, value) => view.setUint16(at, halfFromNumber(Number(value)), true),
  },
  float: {
    size: 4,
    read: (view, at) => view.getFloat32(at, true),
    write: (view, at, value) => view.setFloat32(at, Number(value), true),
  },
  double: {
    size: 8,
    read: (view, at) => view.getFloat64(at, true),
    write: (view, at, value) => view.setFloat64(at, Number(value), true),
  },
};

export const isInteger = (scalar: ScalarName): boolean => SCALARS[scalar].range !== undefined;

export const viewOf = (bytes: ArrayBufferView): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);

/** The shortest text that reads back as the same value of that type: `0.1`, not `0.100000001`. */
export function formatScalar(scalar: ScalarName, value: ScalarValue): string {
  if (typeof value === 'bigint') return String(value);
  if (Number.isNaN(value)) return 'nan';
  if (!Number.isFinite(value)) return value > 0 ? 'inf' : '-inf';
  if (Object.is(value, -0)) return '-0';
  if (scalar !== 'float' && scalar !== 'half') return String(value);
  const round = scalar === 'float' ? Math.fround : (x: number) => halfToNumber(halfFromNumber(x));
  // A normal float keeps any 6 digits, and the trailing zeros among them are dropped.
  const least = scalar === 'float' && Math.abs(value) >= 2 ** -126 ? 6 : 1;
  for (let digits = least; digits <= 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (round(short) === value) return String(short);
  }
  return String(value);
}
