import { halfToNumber } from '../../types/half';
import type { Lane, ScalarName } from '../../types/model';
import { isInteger, SCALARS, type ScalarValue } from '../../types/scalars';

/** Small enough for the processor's cache. */
const CHUNK_BYTES = 256 * 1024;
const CHUNK_VALUES = 16 * 1024;

/** Fills `target` with a buffer's bytes, from the start of an element on. */
export type ByteReader = (target: Uint8Array, byteOffset: number) => unknown;

export interface Elements {
  readonly size: number;
  readonly length: number;
  readonly values: ByteReader;
  readonly baseline?: ByteReader;
}

/** One lane of a buffer, as doubles whatever its type, so that each scan has one fast loop. */
export interface Series {
  readonly length: number;
  readonly whole: boolean;
  /** The most that one read may take. */
  readonly chunk: number;
  /** The array is good until the next read. */
  read(first: number, count: number): Float64Array;
}

/** Zero where the two agree, as NaN does with NaN and an infinity with itself. */
export function differenceOf(value: ScalarValue, base: ScalarValue): ScalarValue {
  if (value === base || (value !== value && base !== base)) return 0;
  return (value as number) - (base as number);
}

const ARRAYS = {
  char: Int8Array,
  uchar: Uint8Array,
  short: Int16Array,
  ushort: Uint16Array,
  int: Int32Array,
  uint: Uint32Array,
  float: Float32Array,
  double: Float64Array,
};
type Plain = keyof typeof ARRAYS;

let halves: Float64Array | undefined;

type Decode = (view: DataView, at: number, stride: number, out: Float64Array) => void;

/** A loop each, since one that called a table of readers would be several times slower. */
const DECODERS: Readonly<Record<Plain | 'half', Decode>> = {
  char(view, at, stride, out) {
    for (let i = 0; i < out.length; i++) out[i] = view.getInt8(at + i * stride);
  },
  uchar(view, at, stride, out) {
    for (let i = 0; i < out.length; i++) out[i] = view.getUint8(at + i * stride);
  },
  short(view, at, stride, out) {
    for (let i = 0; i < out.length; i++) out[i] = view.getInt16(at + i * stride, true);
  },
  ushort(view, at, stride, out) {
    for (let i = 0; i < out.length; i++) out[i] = view.getUint16(at + i * stride, true);
  },
  int(view, at, stride, out) {
    for (let i = 0; i < out.length; i++) out[i] = view.getInt32(at + i * stride, true);
  },
  uint(view, at, stride, out) {
    for (let i = 0; i < out.length; i++) out[i] = view.getUint32(at + i * stride, true);
  },
  float(view, at, stride, out) {
    for (let i = 0; i < out.length; i++) out[i] = view.getFloat32(at + i * stride, true);
  },
  double(view, at, stride, out) {
    for (let i = 0; i < out.length; i++) out[i] = view.getFloat64(at + i * stride, true);
  },
  half(view, at, stride, out) {
    const table = (halves ??= Float64Array.from({ length: 2 ** 16 }, (_, i) => halfToNumber(i)));
    for (let i = 0; i < out.length; i++) out[i] = table[view.getUint16(at + i * stride, true)]!;
  },
};

/** 64-bit integers are subtracted by halves, so that a difference of 1 shows at any size. */
const HALVES = { long: 'int', ulong: 'uint' } as const;
const isWide = (scalar: ScalarName): scalar is keyof typeof HALVES => scalar in HALVES;

function subtract(values: Float64Array, bases: Float64Array): void {
  for (let i = 0; i < values.length; i++) {
    const value = values[i]!;
    const base = bases[i]!;
    values[i] = value === base || (value !== value && base !== base) ? 0 : value - base;
  }
}

/** Gives the series of any lane. They share their memory, so each read ends the one before. */
export function seriesOf({ size, length, values, baseline }: Elements): (lane: Lane) => Series {
  const chunk = Math.max(1, Math.min(length, CHUNK_VALUES, Math.floor(CHUNK_BYTES / size)));
  const rooms = [new ArrayBuffer(chunk * size), new ArrayBuffer(chunk * size)] as const;
  const [result, high, bases] = [0, 1, 2].map(() => new Float64Array(chunk));

  function decode(room: ArrayBuffer, scalar: Plain | 'half', at: number, out: Float64Array) {
    if (scalar !== 'half' && SCALARS[scalar].size === size)
      out.set(new ARRAYS[scalar](room, 0, out.length));
    else DECODERS[scalar](new DataView(room), at, size, out);
    return out;
  }

  function take(scalar: Plain | 'half', at: number, out: Float64Array): Float64Array {
    decode(rooms[0], scalar, at, out);
    if (baseline) subtract(out, decode(rooms[1], scalar, at, bases!.subarray(0, out.length)));
    return out;
  }

  let held = { first: 0, count: 0 };
  function read({ scalar, offset }: Lane, first: number, count: number): Float64Array {
    if (first !== held.first || count !== held.count) {
      values(new Uint8Array(rooms[0], 0, count * size), first * size);
      baseline?.(new Uint8Array(rooms[1], 0, count * size), first * size);
      held = { first, count };
    }
    if (!isWide(scalar)) return take(scalar, offset, result!.subarray(0, count));
    const low = take('uint', offset, result!.subarray(0, count));
    const upper = take(HALVES[scalar], offset + 4, high!.subarray(0, count));
    for (let i = 0; i < count; i++) low[i]! += upper[i]! * 2 ** 32;
    return low;
  }

  return (lane) => ({
    length,
    whole: isInteger(lane.scalar),
    chunk,
    read: (first, count) => read(lane, first, count),
  });
}

/** The values from `from` up to `to`, a chunk at a time. */
export function* chunksIn(series: Series, from = 0, to = series.length) {
  for (let first = from; first < to; first += series.chunk)
    yield { first, values: series.read(first, Math.min(series.chunk, to - first)) };
}
