// The part of the recording that runs on the device.
import type { AddressSpace } from '../../../clang/tree';
import type { Code } from '../../../probes/probe';
import { CUT_SITE, EVENT, HEAD } from '../symbols';

/** The work-item's ids count from 1, so that a launch with no words records nothing. */
export const RECORDER_WORDS = ['item_x', 'item_y', 'item_z', 'room', 'spare', 'alone'];

const along = (test: (axis: number, id: Code) => Code): Code =>
  [0, 1, 2].map((axis) => test(axis, `(clwb->launch[CLWB_ITEM_X + ${axis}] - 1)`)).join(' && ');

/**
 * The chosen work-item has `room` for events, and the rest of its group as much between them. It
 * goes on when another has hung, where every other work-item soon ends.
 */
export const RECORDER_START: Code = `
clwb->recorded = ${along((axis, id) => `${id} / clwb_extent(clwb, ${axis}) == get_group_id(${axis})`)};
clwb->chosen = clwb->recorded && ${along((axis, id) => `${id} % clwb_extent(clwb, ${axis}) == get_local_id(${axis})`)};
struct clwb_recorder clwb_recorder;
clwb->recorder = &clwb_recorder;
if (clwb->recorded) {
  clwb_recorder.head = clwb->record;
  clwb_recorder.item = clwb->item - clwb->group * clwb->items;
  clwb_recorder.left = 1 + (uint)clwb->launch[CLWB_ROOM] / (clwb->chosen ? 1 : clwb->items);
  clwb_recorder.spare = clwb->launch[CLWB_SPARE];
  clwb->off = 0;
  clwb->next_look = clwb->chosen ? clwb->launch[CLWB_BUDGET] : 4096;
} else if (clwb->launch[CLWB_ALONE]) clwb->off = CLWB_ENDED;`;

/** Memory is read after the event has its number, so that the last event of several has the last value. */
const copier = (space: AddressSpace): Code => `
CLWB_APART void clwb_copy_${space}(CLWB_RECORDER, uint what, uint id, ulong offset, const volatile __${space} uchar *from, uint bytes, uint unit) {
  for (uint done = 0; done < bytes; done += 8) {
    uint count = bytes - done < 8 ? bytes - done : 8;
    uint at = clwb_event(own, what | count << ${EVENT.bytesShift}, id, offset + done);
    if (!at) return;
    ulong bits = 0;
    if (unit >= 4) {
      const volatile __${space} uint *words = (const volatile __${space} uint *)(from + done);
      bits = words[0] | (ulong)words[count / 4 - 1] << 32;
    } else {
      ${Array.from({ length: 8 }, (_, i) => `bits |= (ulong)from[done + ${i} % count] << ${8 * i};`).join(' ')}
    }
    own->head[at] = bits;
    own->head[at + 1] = bits >> 32;
  }
}`;

/** Past its room a work-item still records what others can see, while the spare room lasts. */
export const recorderLibrary = (spaces: Iterable<AddressSpace>): Code => `
struct clwb_recorder { volatile __global uint *head; uint item, left, spare; };
#define CLWB_RECORDER __private struct clwb_recorder *own
#define CLWB_RECORDS (clwb->recorded && !clwb->off)
CLWB_INLINE uint clwb_event(CLWB_RECORDER, uint what, uint id, ulong offset) {
  volatile __global uint *head = own->head;
  uint count = own->left == 1;
  bool kept = own->left > 1;
  if (own->left) own->left--;
  if (!kept && what >= ${EVENT.shared}u && own->spare) {
    kept = atomic_inc(head + ${HEAD.spent}) < own->spare;
    if (!kept) { own->spare = 0; atomic_max(head + ${HEAD.lost}, ~head[${HEAD.events}]); }
  }
  if (!kept && !count) return 0;
  uint at = ${HEAD.words} + ${EVENT.words} * atomic_add(head + ${HEAD.events}, count + kept);
  if (count) { head[at] = ${CUT_SITE}; head[at + 1] = own->item; at += ${EVENT.words}; }
  if (!kept) return 0;
  head[at] = what;
  head[at + 1] = own->item | id << ${EVENT.idShift};
  head[at + 2] = offset;
  head[at + 3] = offset >> 32;
  return at + 4;
}
CLWB_APART int clwb_note(CLWB_RECORDER, uint what, uint id, ulong offset, ulong bits) {
  uint at = clwb_event(own, what, id, offset);
  if (at) { own->head[at] = bits; own->head[at + 1] = bits >> 32; }
  return 0;
}
${[...spaces].map(copier).join('')}`;
