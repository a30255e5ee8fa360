import { LOG, REGION, SLOT, type ProgramPlan } from '../layout';
import type { Code, Probe } from '../probe';

export interface RuntimeNeeds extends Pick<ProgramPlan, 'launchWords' | 'regionWords'> {
  readonly probes: readonly Probe[];
  /** The most regions that one kernel is given, if any access looks its region up. */
  readonly known: number;
  /** The program has global memory that is no kernel's argument. */
  readonly hasGlobals: boolean;
}

function types({ probes, launchWords, regionWords, known }: RuntimeNeeds): Code {
  const buffers = Object.entries(Object.assign({}, ...probes.map((probe) => probe.buffers)));
  const pointers = [
    ['launch', 'ulong'],
    ['slots', 'volatile uint'],
    ['log', 'volatile uint'],
    ...buffers,
  ] as [string, Code][];
  return `
#define CLWB_INLINE static inline __attribute__((always_inline))
#define CLWB_APART static __attribute__((noinline))
#define CLWB_CONTEXT __private clwb_context *clwb
#define CLWB_PARAMETERS ${pointers.map(([name, type]) => `__global ${type} *clwb_${name}`).join(', ')}
#define CLWB_START clwb_context clwb_own = {${pointers.map(([name]) => `clwb_${name}`).join(', ')}}; CLWB_CONTEXT = &clwb_own; clwb_start(clwb)
#define CLWB_KNOW(space, place, region) ${known ? 'clwb->known_##space[place] = region' : ''}
#define CLWB_ON 1
#define CLWB_OFF 2
#define CLWB_ENDED 1
${launchWords.map((word, i) => `#define CLWB_${word.toUpperCase()} ${i}`).join('\n')}
typedef struct { ulong base, bytes; uint id; ${regionWords.map((word) => `ulong ${word};`).join(' ')} } clwb_region;
typedef struct {
  ${pointers.map(([name, type]) => `__global ${type} *${name};`).join(' ')}
  uint group;   // the work-group's number
  uint items;   // in a whole work-group
  uint present; // in this one, which may be a smaller last one
  uint place;   // among those present
  uint item;    // as in a report
  uint slot, meetings;
  uint off;     // 0, CLWB_ENDED, or where a work-item in lockstep wakes
  clwb_region returned;
  ${known ? `clwb_region known_global[${known}], known_local[${known}];` : ''}
  ${probes.map(({ members }) => members ?? '').join(' ')}
} clwb_context;`;
}

const START = `
CLWB_INLINE uint clwb_extent(CLWB_CONTEXT, uint axis) {
  uint given = clwb->launch[CLWB_GIVEN_X + axis];
  return given ? given : get_local_size(axis);
}
CLWB_INLINE void clwb_start(CLWB_CONTEXT) {
  uint x = clwb_extent(clwb, 0), y = clwb_extent(clwb, 1), z = clwb_extent(clwb, 2);
  clwb->group = (get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) + get_group_id(0);
  clwb->items = x * y * z;
  clwb->present = get_local_size(0) * get_local_size(1) * get_local_size(2);
  clwb->place = (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
  clwb->item = clwb->group * clwb->items + (get_local_id(2) * y + get_local_id(1)) * x + get_local_id(0);
  if (!clwb->item) {
    clwb->launch[CLWB_FOUND_X] = x;
    clwb->launch[CLWB_FOUND_Y] = y;
    clwb->launch[CLWB_FOUND_Z] = z;
  }
}`;

// What a group shares is in global memory, so that a kernel may use all the local memory there is.
// After the slots comes a word for each group, by which its first work-item tells the rest its slot.
const SLOTS = `
#define CLWB_SLOT (clwb->slots + clwb->slot * ${SLOT.words})
CLWB_INLINE void clwb_take_slot(CLWB_CONTEXT) {
  uint count = clwb->launch[CLWB_SLOTS];
  volatile __global uint *told = clwb->slots + count * ${SLOT.words} + clwb->group;
  if (!clwb->place) {
    clwb->slot = clwb->group % count;
    while (atomic_cmpxchg(CLWB_SLOT + ${SLOT.owner}, 0, 1)) clwb->slot = (clwb->slot + 1) % count;
    ${Array.from({ length: 5 }, (_, i) => `CLWB_SLOT[${SLOT.spare + i}] = `).join('')}0;
    *told = clwb->slot;
  }
  barrier(CLK_GLOBAL_MEM_FENCE);
  clwb->slot = *told;
}
CLWB_INLINE void clwb_leave_slot(CLWB_CONTEXT) {
  if (!clwb->place) atomic_xchg(CLWB_SLOT + ${SLOT.owner}, 0);
}
// A barrier that tells whether some work-items are on, and whether some are off. Two sets of words
// take turns, since a quick work-item may reach the next meeting while a slow one reads this one's.
CLWB_INLINE uint clwb_meet(CLWB_CONTEXT) {
  uint number = ++clwb->meetings;
  volatile __global uint *votes = CLWB_SLOT + ${SLOT.votes} + number % 2 * 2;
  if (clwb->off != CLWB_ENDED) votes[clwb->off != 0] = number;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  return (votes[0] == number) * CLWB_ON + (votes[1] == number) * CLWB_OFF;
}`;

// A tally is the count, the lowest work-item so far with its bits turned over, and the launch.
const REPORTS = `
CLWB_APART uint clwb_entry(volatile __global uint *log, uint launch, uint key, uint item) {
  volatile __global uint *tally = log + ${LOG.head} + ${LOG.tallyWords} * key;
  if (tally[0] < ${LOG.mostCounted}) atomic_inc(tally);
  if (tally[1] >= ~item) return 0;
  uint first = atomic_cmpxchg(tally + 2, 0, launch);
  if (first && first != launch) return 0;
  uint lowest = atomic_max(tally + 1, ~item);
  if (lowest >= ~item || (lowest && atomic_inc(log + ${LOG.replaced}) >= ${LOG.mostReplaced})) return 0;
  uint at = log[${LOG.start}] + ${2 * LOG.entryWords} * atomic_inc(log + ${LOG.entries});
  log[at] = key;
  log[at + 1] = launch;
  log[at + 2] = item;
  return at + 4;
}`;

function reporter(count: number): Code {
  const values = Array.from({ length: count }, (_, i) => `value${i}`);
  const parameters = ['uint item', 'uint key', ...values.map((value) => `ulong ${value}`)];
  return `CLWB_APART void clwb_report_${count}(volatile __global uint *log, __global ulong *launch, ${parameters.join(', ')}) {
  uint at = clwb_entry(log, launch[CLWB_NUMBER], key, item);
  if (at) { ${values.map((value, i) => `((__global ulong *)(log + at))[${i}] = ${value};`).join(' ')} }
}`;
}

const REPORTERS = Array.from({ length: LOG.values + 1 }, (_, count) => reporter(count));

function regions({ launchWords, regionWords, known, hasGlobals }: RuntimeNeeds): Code {
  const unchecked = `clwb_region_at(0, -1, ${REGION.unchecked})`;
  const finder = (space: string, among: string | undefined, otherwise: Code) => {
    const tests = Array.from({ length: among ? known : 0 }, (_, place) => {
      const one = `clwb->known_${among}[${place}]`;
      return `if (address - ${one}.base < ${one}.bytes) return ${one};`;
    });
    return `CLWB_INLINE clwb_region clwb_find_${space}(CLWB_CONTEXT, clwb_region region, ulong address) {
  if (region.id != ${REGION.unknown}) return region;
  ${tests.join('\n  ')}
  return ${otherwise};
}`;
  };
  const outside = `clwb_region_at(0, 0, ${REGION.unknown})`;
  return `
CLWB_INLINE clwb_region clwb_region_at(ulong base, ulong bytes, uint id) {
  clwb_region region = {base, bytes, id};
  return region;
}
// What the host set aside for a variable is of no use if the variable turns out larger.
CLWB_INLINE clwb_region clwb_placed(clwb_region region, ulong base, ulong bytes) {
  if (bytes > region.bytes) return clwb_region_at(base, bytes, region.id);
  region.base = base;
  region.bytes = bytes;
  return region;
}
CLWB_INLINE clwb_region clwb_given(CLWB_CONTEXT, uint place, uint id) {
  __global ulong *words = clwb->launch + ${launchWords.length} + place * ${regionWords.length + 1};
  clwb_region region = {0, words[0], id${regionWords.map((_, i) => `, words[${i + 1}]`).join('')}};
  return region;
}
${finder('global', 'global', hasGlobals ? unchecked : outside)}
${finder('local', 'local', outside)}
${finder('generic', 'global', unchecked)}
${finder('constant', undefined, unchecked)}
${finder('private', undefined, unchecked)}`;
}

/** What every rewritten program has before its probes' own functions. */
export const runtimeOf = (needs: RuntimeNeeds): Code =>
  [types(needs), START, SLOTS, REPORTS, ...REPORTERS, regions(needs)].join('\n');
