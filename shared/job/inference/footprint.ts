import type { Range } from './range';

/** How a kernel uses one buffer or `__local` array. */
export interface Use {
  /** The bytes from `low` up to `end` are touched, by the accesses that could be followed. */
  low: number;
  end: number;
  read: boolean;
  written: boolean;
  /** Some access could not be followed. */
  uncertain: boolean;
}

export interface Footprint {
  readonly uses: Map<string, Use>;
  /** The `__local` arrays that the kernel declares. Their uses count elements, not bytes. */
  readonly localArrays: Map<string, number[]>;
  /** For an argument, the axes whose global id it is compared with. */
  readonly limits: Map<string, Set<number>>;
  dimensions: number;
  usesGroups: boolean;
  /** The passes of the busiest loop nest, in one work-item. */
  passes: number;
  /** Some of the kernel could not be read. */
  partial: boolean;
}

export type Access = 'read' | 'write' | 'update';

export const emptyFootprint = (): Footprint => ({
  uses: new Map(),
  localArrays: new Map(),
  limits: new Map(),
  dimensions: 1,
  usesGroups: false,
  passes: 1,
  partial: false,
});

/** Records that `count` elements at an address are touched. */
export function noteAccess(
  { uses }: Footprint,
  address: Range,
  access: Access,
  count: number,
): Use {
  const { memory, step } = address.pointer!;
  const use = uses.get(memory) ?? { low: 0, end: 0, read: false, written: false, uncertain: false };
  uses.set(memory, use);
  use.read ||= access !== 'write';
  use.written ||= access !== 'read';
  if (Number.isFinite(address.low)) use.low = Math.min(use.low, address.low);
  if (Number.isFinite(address.high)) use.end = Math.max(use.end, address.high + count * step);
  else use.uncertain = true;
  return use;
}

export function noteLimit({ limits }: Footprint, { axis }: Range, { argument }: Range): void {
  if (axis === undefined || !argument) return;
  limits.set(argument, (limits.get(argument) ?? new Set<number>()).add(axis));
}
