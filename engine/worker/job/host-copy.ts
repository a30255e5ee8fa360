import type { HostMemory } from '../../../native-bridge';

/** Where a box lies in host memory, in bytes. */
export interface HostBox {
  readonly memory: HostMemory;
  readonly offset: number;
  readonly rowPitch: number;
  readonly slicePitch: number;
}

const bounce = new Uint8Array(256 * 1024);

export function copyBytes(from: HostMemory, to: HostMemory): void {
  for (let done = 0; done < from.byteLength; done += bounce.length) {
    to.write(from.read(bounce.subarray(0, from.byteLength - done), done), done);
  }
}

export function copyBox(
  from: HostBox,
  to: HostBox,
  [bytes, rows, slices]: readonly [number, number, number],
): void {
  for (let z = 0; z < slices; z++) {
    for (let y = 0; y < rows; y++) {
      const rowOf = ({ memory, offset, rowPitch, slicePitch }: HostBox) =>
        memory.slice(offset + y * rowPitch + z * slicePitch, bytes);
      copyBytes(rowOf(from), rowOf(to));
    }
  }
}
