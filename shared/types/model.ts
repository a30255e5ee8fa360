export type ScalarName =
  | 'char'
  | 'uchar'
  | 'short'
  | 'ushort'
  | 'int'
  | 'uint'
  | 'long'
  | 'ulong'
  | 'half'
  | 'float'
  | 'double';

interface Sized {
  /** As the source spells it: `float4`, `real`, `struct Body`. */
  readonly name: string;
  /** In bytes, padding included: a `float3` takes 16. */
  readonly size: number;
  readonly align: number;
}

export interface ScalarType extends Sized {
  readonly kind: 'scalar';
  readonly scalar: ScalarName;
  /** The named values of an enum. */
  readonly constants?: Readonly<Record<string, number>>;
}

export interface VectorType extends Sized {
  readonly kind: 'vector';
  readonly scalar: ScalarName;
  readonly width: number;
}

export interface ArrayType extends Sized {
  readonly kind: 'array';
  readonly element: ClType;
  readonly length: number;
}

export interface Field {
  readonly name: string;
  readonly offset: number;
  readonly type: ClType;
}

export interface StructType extends Sized {
  readonly kind: 'struct';
  /** In memory order. No two share a byte. */
  readonly fields: readonly Field[];
  /** The other members of a union, which share their bytes with `fields`. */
  readonly overlays?: readonly Field[];
}

/** An OpenCL C type, laid out as a device lays it out. */
export type ClType = ScalarType | VectorType | ArrayType | StructType;

/** One scalar inside an element. A `float` has one lane, a `float3` three, a struct many. */
export interface Lane {
  /** Empty for a scalar; else such as `x`, `where.y` or `taps[2]`. */
  readonly name: string;
  readonly offset: number;
  readonly scalar: ScalarName;
}
