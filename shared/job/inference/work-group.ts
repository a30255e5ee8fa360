import type { DeviceDescription } from '../../device/model';
import type { KernelInfo } from '../../kernel';
import { powerOfTwoUpTo } from '../../sizes';
import type { Footprint } from './footprint';

/** The usual side of a work-group, by the number of dimensions. */
const SIDES = [64, 16, 4];
const SMALLEST_TILE = 4;

/**
 * The side of a square work-group. A kernel that declares `__local float tile[16][17]` was written
 * for groups that fit it.
 */
export function workGroupSide(
  kernel: KernelInfo,
  device: DeviceDescription,
  { dimensions, localArrays }: Footprint,
  trace: (side: number) => Footprint,
): number {
  const tiles = [...localArrays.values()]
    .map((lengths) =>
      lengths.length >= dimensions
        ? Math.min(...lengths.slice(-dimensions))
        : lengths.reduce((a, b) => a * b) ** (1 / dimensions),
    )
    .filter((side) => Number.isFinite(side) && side >= SMALLEST_TILE);
  const most = Math.min(kernel.workGroupSize, device.maxWorkGroupSize);
  let side = tiles.length ? powerOfTwoUpTo(Math.min(...tiles)) : SIDES[dimensions - 1]!;
  const tooLarge = () =>
    side ** dimensions > most || device.maxWorkItemSizes.slice(0, dimensions).some((n) => side > n);
  while (side > 1 && tooLarge()) side /= 2;

  const fits = (candidate: number) => {
    const { uses, localArrays: arrays } = trace(candidate);
    return [...arrays].every(([name, [length]]) => (uses.get(name)?.end ?? 0) <= length!);
  };
  return [side, side / 2, side / 4].find((size) => size >= 1 && fits(size)) ?? side;
}
