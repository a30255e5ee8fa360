import { viewOf } from '../shared/types/scalars';

/** A `clGet...Info` call with its leading arguments bound. */
export type InfoCall = (
  param: number,
  size: number,
  value: Uint8Array | null,
  sizeRet: BigUint64Array | null,
) => void;

const NAME_VERSION_BYTES = 68;

const cString = (bytes: Uint8Array): string => {
  const end = bytes.indexOf(0);
  return new TextDecoder().decode(end < 0 ? bytes : bytes.subarray(0, end));
};

/** Reads the parameters of one object as their proper types. */
export class Info {
  constructor(private readonly call: InfoCall) {}

  bytes(param: number): Uint8Array {
    const size = new BigUint64Array(1);
    this.call(param, 0, null, size);
    const bytes = new Uint8Array(Number(size[0]));
    if (bytes.length) this.call(param, bytes.length, bytes, null);
    return bytes;
  }

  string(param: number): string {
    return cString(this.bytes(param));
  }

  /** A list that the driver separates with spaces. */
  words(param: number): string[] {
    return this.string(param).split(/\s+/).filter(Boolean);
  }

  /** An unsigned integer of 32 or 64 bits. */
  number(param: number): number {
    const view = viewOf(this.bytes(param));
    return view.byteLength < 8 ? view.getUint32(0, true) : Number(view.getBigUint64(0, true));
  }

  sizes(param: number): number[] {
    return Array.from(new BigUint64Array(this.bytes(param).buffer), Number);
  }

  /** The names in an array of `cl_name_version`. */
  names(param: number): string[] {
    const bytes = this.bytes(param);
    return Array.from({ length: bytes.length / NAME_VERSION_BYTES }, (_, i) =>
      cString(bytes.subarray(i * NAME_VERSION_BYTES + 4, (i + 1) * NAME_VERSION_BYTES)),
    );
  }
}

/** Runs a call that lists handles: once for their number, once for them. */
export function listHandles(
  call: (capacity: number, handles: BigUint64Array | null, count: Uint32Array | null) => void,
): bigint[] {
  const count = new Uint32Array(1);
  call(0, null, count);
  const handles = new BigUint64Array(count[0]!);
  if (handles.length) call(handles.length, handles, null);
  return [...handles];
}
