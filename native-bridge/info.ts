import { count, namedVersions, sizes, text, words } from '../shared/device/properties/codecs';
import { viewOf } from '../shared/types/scalars';

/** A `clGet...Info` call with its leading arguments bound. */
export type InfoCall = (
  param: number,
  size: number,
  value: Uint8Array | null,
  sizeRet: BigUint64Array | null,
) => void;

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
    return text.decode(this.bytes(param));
  }

  /** A list that the driver separates with spaces. */
  words(param: number): string[] {
    return words.decode(this.bytes(param));
  }

  /** An unsigned integer of 32 or 64 bits. */
  number(param: number): number {
    return count.decode(this.bytes(param));
  }

  address(param: number): bigint {
    return viewOf(this.bytes(param)).getBigUint64(0, true);
  }

  sizes(param: number): number[] {
    return sizes.decode(this.bytes(param));
  }

  /** The names in an array of `cl_name_version`. */
  names(param: number): string[] {
    return namedVersions.decode(this.bytes(param)).map((entry) => entry.replace(/ \S+$/, ''));
  }
}

/** Runs a call that lists handles: once for their number, once for them. */
export function listHandles(
  call: (capacity: number, handles: BigUint64Array | null, count: Uint32Array | null) => void,
): bigint[] {
  const total = new Uint32Array(1);
  call(0, null, total);
  const handles = new BigUint64Array(total[0]!);
  if (handles.length) call(handles.length, handles, null);
  return [...handles];
}
