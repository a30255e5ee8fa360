import type { Lane } from '../../shared/types/model';
import { SCALARS } from '../../shared/types/scalars';

const SWAPS = { 2: 'swap16', 4: 'swap32', 8: 'swap64' } as const;

export const bufferOf = (view: DataView) =>
  Buffer.from(view.buffer, view.byteOffset, view.byteLength);

interface Items {
  readonly lanes: readonly (Lane & { readonly bigEndian: boolean })[];
  readonly size: number;
}

/** In place. */
export function toLittleEndian(view: DataView, { lanes, size }: Items): void {
  const bytes = bufferOf(view);
  for (const { bigEndian, scalar, offset } of lanes) {
    const width = SCALARS[scalar].size as 1 | keyof typeof SWAPS;
    if (!bigEndian || width === 1) continue;
    if (width === size) return void bytes[SWAPS[width]]();
    for (let at = offset; at < bytes.length; at += size) bytes.subarray(at, at + width).reverse();
  }
}
