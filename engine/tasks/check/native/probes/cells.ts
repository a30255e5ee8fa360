import type { DeviceDescription } from '../../../../../shared/device/model';
import type { Code } from '../../../../probes/probe';
import { SHADOW } from '../../shadow';

/**
 * A cell is one access, in 64 bits. From the lowest: its site, the number of barriers before it, and
 * whether it is atomic. The upper half is the work-item, and in the bits left a hash of what it wrote.
 */
export const CELL = { sites: 2 ** 14, lastEpoch: 2 ** 17 - 1, unset: 1, firstSite: 2 };

/** The bits of an access's `how`, beside those of its region's shadow. */
export const HOW = {
  write: 16,
  update: 32,
  atomic: 64,
  /** It reads one value, which may be copied whole when only some of it is set. */
  whole: 128,
  subGroupShift: 8,
};

export const siteIn = (cell: bigint): number => Number(cell % BigInt(CELL.sites));
export const epochIn = (cell: bigint): number => Number((cell >> 14n) & BigInt(CELL.lastEpoch));
export const itemIn = (cell: bigint, mask: bigint): number => Number((cell >> 32n) & mask);

/** Without 64-bit atomic functions, reading the cell back tells of a work-item that came between. */
const swapFor = ({ extensions }: DeviceDescription): Code =>
  extensions.includes('cl_khr_int64_base_atomics')
    ? `#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#define clwb_swap atom_xchg`
    : `CLWB_INLINE ulong clwb_swap(volatile __global ulong *cell, ulong me) {
  ulong before = *cell;
  *cell = me;
  ulong after = *cell;
  return after == me ? before : after;
}`;

/** `clwb_touch` enters an access to a grain, and gives one that it races with, `CELL.unset` or 0. */
const touching = (device: DeviceDescription): Code => `
${swapFor(device)}
#define CLWB_PLACE(cell) (((uint)((cell) >> 32) & mask) - first)
#define CLWB_NEAR(cell) ((cell) && CLWB_PLACE(cell) < items)
#define CLWB_EPOCH(cell) ((uint)(cell) >> 14 & ${CELL.lastEpoch})
#define CLWB_TEAM(cell) (how >> ${HOW.subGroupShift} ? CLWB_PLACE(cell) / (how >> ${HOW.subGroupShift}) : CLWB_PLACE(cell))
// No barrier from the one numbered since on lies between them. Local memory has other groups' old cells.
#define CLWB_UNORDERED(cell, since) \\
  (CLWB_NEAR(cell) ? CLWB_EPOCH(cell) >= since && CLWB_TEAM(cell) != CLWB_TEAM(me) : (cell) && !local_cells)
#define CLWB_RACES(cell, since) (CLWB_UNORDERED(cell, since) && !((cell) & me & 0x80000000))
CLWB_INLINE ulong clwb_touch(volatile __global ulong *cells, ulong me, uint first, uint items, uint mask, uint fenced, uint how) {
  bool local_cells = how & ${SHADOW.local};
  uint now = CLWB_EPOCH(me) > fenced ? CLWB_EPOCH(me) : fenced;
  if (how & ${HOW.write}) {
    ulong last = clwb_swap(cells, me);
    bool agrees = !((last | me) & 0x80000000) && !((uint)((last ^ me) >> 32) & ~mask);
    if (CLWB_RACES(last, fenced) && !agrees) return last;
    if (how & ${SHADOW.reads}) {
      ulong one = cells[1], other = cells[2];
      if (CLWB_RACES(one, now)) return one;
      if (CLWB_RACES(other, now)) return other;
    }
    return how & ${HOW.update} && local_cells && !CLWB_NEAR(last) ? ${CELL.unset} : 0;
  }
  // Two readers are kept, of different groups if there are such: a write races with one at least.
  ulong one = cells[1], other = cells[2];
  bool far = !local_cells && other && !CLWB_NEAR(other);
  bool enough = one == me || (local_cells
    ? CLWB_NEAR(other) && CLWB_EPOCH(other) == now
    : one && other && abs_diff((uint)(one >> 32), (uint)(other >> 32)) >= items);
  if (!enough) {
    one = clwb_swap(cells + 1, me);
    if (CLWB_UNORDERED(one, now) && !(far && CLWB_NEAR(one))) cells[2] = one;
  }
  ulong last = cells[0];
  if (CLWB_RACES(last, fenced)) return last;
  return local_cells && !CLWB_NEAR(last) ? ${CELL.unset} : 0;
}`;

export interface Watching {
  readonly races: boolean;
  readonly unset: boolean;
  /** The key that a race has in place of its own once atomic functions may have ordered it. */
  readonly handedKey: number;
}

/**
 * `clwb_watch` enters one access, and reports a race under `key` or an unset value under the next.
 * It is called and not inlined, with its state in a struct of its own, for the sake of build times.
 */
export const cellLibrary = (
  device: DeviceDescription,
  { races, unset, handedKey }: Watching,
): Code => `
${touching(device)}
struct clwb_watcher {
  volatile __global ulong *cells; volatile __global uchar *marks; volatile __global uint *log; __global ulong *launch;
  ulong slot_cells;
  uint item, first, items, mask, sub_group, hands, handed, epoch, fenced_local, fenced_global, barrier_site;
};
CLWB_APART void clwb_watch(__private struct clwb_watcher *own, clwb_region region, ulong address, uint bytes,
    uint grain, uint site, uint how, __private const void *stored, uint key) {
  bool local_cells = region.shadow & ${SHADOW.local}, writes = how & ${HOW.write};
  ulong start = (address - region.base) >> grain / 2, raced = 0, raced_at = 0, unset_at = 0;
  uint unset = 0, stride = region.shadow & ${SHADOW.reads} ? 3 : 1;
  volatile __global ulong *cells = own->cells + region.cells + (local_cells ? own->slot_cells : 0);
  how |= (uint)region.shadow | own->sub_group << ${HOW.subGroupShift};
  for (uint i = 0; i * grain < bytes; i++) {
    ulong at = start + i, met = 0;
    if (how & ${SHADOW.writes}) {
      uint value = !writes ? 0 : !stored ? own->item : grain == 4 ? ((__private const uint *)stored)[i]
        : grain == 2 ? ((__private const ushort *)stored)[i] : ((__private const uchar *)stored)[i];
      uint hash = (value ^ value >> 15) * 0x9e3779b1 & ~own->mask;
      ulong me = (ulong)(own->item | hash) << 32 | (how & ${HOW.atomic} ? 0x80000000 : 0) | own->epoch << 14 | site;
      met = clwb_touch(cells + at * stride, me, own->first, own->items, own->mask,
        local_cells ? own->fenced_local : own->fenced_global, how);
    }
    // Adding to an output's zeros with an atomic function is what the zeros are for.
    if (how & ${SHADOW.marks}) {
      volatile __global uchar *mark = own->marks + region.marks + at * grain;
      if (!writes) { if (!met && !*mark) met = ${CELL.unset}; }
      else if (grain == 4) *(volatile __global uint *)mark = -1;
      else mark[0] = mark[grain - 1] = 1;
    }
    if (met == ${CELL.unset}) { if (!unset++) unset_at = at * grain; }
    else if (met && !raced) { raced = met; raced_at = at * grain; }
  }
  bool is_unset = ${Number(unset)} && (how & ${HOW.whole} ? unset * grain >= bytes : unset > 0);
  bool is_race = ${Number(races)} && raced;
  if (is_race || is_unset)
    clwb_report_6(own->log, own->launch, own->item, !is_race ? key + 1 : own->handed & (local_cells ? 1 : 2) ? ${handedKey} : key,
      is_race ? raced_at : unset_at, region.id, region.bytes, raced, own->mask, (ulong)own->epoch << 32 | own->barrier_site);
}`;
