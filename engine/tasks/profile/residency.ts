import type { KernelFacts } from './facts';
import type { Machine } from './machine';

/** How many warps of a kernel a compute unit can hold at once, and what keeps it from more. */
export interface Residency {
  readonly warps: number;
  readonly limit?: 'size' | 'local' | 'registers';
}

export function residencyOf({ items, localMemory }: KernelFacts, machine: Machine): Residency {
  const inGroup = Math.ceil(items / machine.lanes);
  const groups = {
    size: Math.min(machine.groups, Math.floor(machine.warps / inGroup)),
    local: Math.floor(machine.localBytes / localMemory),
  };
  const limit = groups.local < groups.size ? 'local' : 'size';
  const warps = Math.max(1, groups[limit]) * inGroup;
  return { warps, limit: warps < machine.warps ? limit : undefined };
}
