import { fail } from '../../../../shared/problem';
import { BUILTIN_TYPES } from '../../../../shared/types/builtin';
import type { ScalarName } from '../../../../shared/types/model';
import { isInteger, SCALARS, type ScalarValue } from '../../../../shared/types/scalars';
import type { Location, TypeOf, ValueType } from '../symbols';

export type NumericType = TypeOf<'scalar' | 'vector'>;

/** Why there is no value, such as "not set". It passes through arithmetic, as its type does. */
export type Lack = string;

/** An integer is a bigint, so that it wraps as on the device. */
export type Lane = ScalarValue | Lack;

export interface Numbers {
  readonly type: NumericType;
  readonly lanes: readonly Lane[];
}

export interface Pointer {
  readonly type: TypeOf<'pointer'>;
  /** A bigint is an address in no memory that is known. */
  readonly to: Location | bigint | Lack;
}

/** What lies in memory, and has not been read yet. */
export interface Stored {
  readonly type: ValueType;
  readonly at: Location | Lack;
}

export type Value = Numbers | Pointer | Stored;

/** The variables and the memory that an expression is evaluated in. */
export interface Surroundings {
  variable(name: string): Stored | undefined;
  read(at: Location, bytes: number): DataView | Lack;
  /** Where an address leads that was read from `from`. */
  locate(address: bigint, type: TypeOf<'pointer'>, from: Location): Location | undefined;
  /** The result of `get_global_id` and its like. */
  workItem(name: string, axis: number): number | Lack;
}

export const refuse = (message: string): never => fail('input', message);

export const numericType = (scalar: ScalarName, width = 1): NumericType =>
  BUILTIN_TYPES.get(width > 1 ? scalar + width : scalar) ??
  refuse(`There is no vector of ${width} lanes.`);

export const BOOL: ValueType = {
  kind: 'scalar',
  name: 'bool',
  scalar: 'uchar',
  size: 1,
  bool: true,
};

export const isLack = (value: unknown): value is Lack => typeof value === 'string';

export const isNumeric = (type: ValueType): type is NumericType =>
  type.kind === 'scalar' || type.kind === 'vector';

export const widthOf = (type: NumericType): number => (type.kind === 'vector' ? type.width : 1);

const cell = new DataView(new ArrayBuffer(8));

function laneAt(scalar: ScalarName, view: DataView, offset = 0): ScalarValue {
  const value = SCALARS[scalar].read(view, offset);
  return isInteger(scalar) ? BigInt(value) : value;
}

/** As a cast does. */
export function fitted(lane: Lane | boolean, scalar: ScalarName): Lane {
  if (isLack(lane)) return lane;
  const { range, size, write } = SCALARS[scalar];
  if (!range) return (write(cell, 0, Number(lane)), laneAt(scalar, cell));
  const whole = typeof lane === 'number' ? Math.trunc(lane) : lane;
  if (typeof whole === 'number' && !(whole >= range[0] && whole <= range[1]))
    return `does not fit ${scalar}`;
  return range[0]
    ? BigInt.asIntN(8 * size, BigInt(whole))
    : BigInt.asUintN(8 * size, BigInt(whole));
}

/** The same bits as another type of the same size. */
export function reinterpreted(lane: Lane, from: ScalarName, to: ScalarName): Lane {
  return isLack(lane) ? lane : (SCALARS[from].write(cell, 0, lane), laneAt(to, cell));
}

export const numbers = (type: NumericType, lanes: readonly (Lane | boolean)[]): Numbers => ({
  type,
  lanes: lanes.map((lane) => fitted(lane, type.scalar)),
});

export const shifted = (at: Location | Lack, bytes: number | Lack): Location | Lack =>
  isLack(at) ? at : isLack(bytes) ? bytes : { memory: at.memory, offset: at.offset + bytes };

/** Reads numbers and pointers from memory. Anything else stays where it is. */
export function loaded(value: Value, around: Surroundings): Value {
  if (!('at' in value)) return value;
  const { type, at } = value;
  const read = (scalar: ScalarName, index = 0): Lane => {
    const { size } = SCALARS[scalar];
    const place = shifted(at, index * size);
    const bytes = isLack(place) ? place : around.read(place, size);
    return isLack(bytes) ? bytes : laneAt(scalar, bytes);
  };
  if (isNumeric(type))
    return { type, lanes: Array.from({ length: widthOf(type) }, (_, i) => read(type.scalar, i)) };
  if (type.kind !== 'pointer') return value;
  const address = read(type.size === 4 ? 'uint' : 'ulong') as bigint | Lack;
  return {
    type,
    to: (!isLack(address) && around.locate(address, type, at as Location)) || address,
  };
}

/** Whether a value counts as true. A vector does if any of its lanes does. */
export function truthOf(value: Value): boolean | Lack {
  if ('to' in value) return isLack(value.to) ? value.to : value.to !== 0n;
  if ('at' in value) return refuse(`${value.type.name} is neither true nor false.`);
  return value.lanes.find(isLack) ?? value.lanes.some((lane) => Number(lane) !== 0);
}
