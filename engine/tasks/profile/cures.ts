// What each suspect's finding says: its evidence, and its cure.
import {
  formatBytes,
  formatCount,
  formatDuration,
  formatNumber,
  formatPercent,
  formatShape,
  plural,
} from '../../../shared/format';
import type { Cause } from '../../../shared/profile/model';
import { listOf } from '../../../shared/text/quote';
import { fillOf, fitsCache, isHalfEmpty, type Part, type SuspectKind } from './costs';
import type { Fact, KernelFacts } from './facts';
import type { Machine } from './machine';
import type { Occupancy } from '../../../shared/resources/occupancy';

export interface Evidence {
  /** Those that have the suspect's costs, the dearest first. */
  readonly facts: readonly Fact[];
  readonly kernel: KernelFacts;
  readonly machine: Machine;
  /** A CPU has none. */
  readonly occupancy?: Occupancy;
  /** The launch's own cost is much of the time. */
  readonly isShort: boolean;
}

interface Suspect {
  readonly cause: Cause;
  /** The part of its costs that the cure takes away. */
  readonly curable: number;
  /** Of what is no mistake, only what the kernel is busiest with: one of these parts must be busy. */
  readonly limits?: readonly Part[];
  describe(evidence: Evidence): [message: string, cure: string];
}

const BANK_BYTES = 4;
const VERBS = { read: 'read', write: 'write', update: 'atomic update' };
/** A stride up to this is that of a record, and beyond it that of a row. */
const RECORD_BYTES = 64;
const THIN_BYTES = 16;

const nameOf = ({ access }: Fact) => `The ${VERBS[access!.mode]} of ${access!.name}`;
const elementOf = ({ tally }: Fact) =>
  Math.round((tally.globalBytes + tally.localBytes) / tally.executions);
const apart = ({ tally: { stride } }: Fact) =>
  stride ? `: neighbouring work-items are ${formatCount(Math.abs(stride))} bytes apart` : '';
const namesOf = (names: readonly (string | undefined)[]) =>
  listOf([...new Set(names.flatMap((name) => name ?? []))].slice(0, 4), 'and');

function scatteredCure(fact: Fact, { kernel, machine }: Evidence): string {
  const { access, tally } = fact;
  const [stride, element] = [Math.abs(tally.stride ?? 0), elementOf(fact)];
  if (stride <= element && kernel.local.length > 1 && kernel.local[0]! < machine.lanes)
    return `A row of the work-group has only ${plural(kernel.local[0]!, 'work-item')}. Make the first local size ${machine.lanes}.`;
  if (stride <= element)
    return access!.isMember && stride
      ? `Keep each member of ${access!.name} in an array of its own.`
      : `Its addresses have no single stride. Neighbouring work-items should use neighbouring elements: if the index comes from the ids, let the first id run along a row; if it comes from data, sort or group that, or copy a small ${access!.name} to __local memory first.`;
  if (access!.isMember || stride <= RECORD_BYTES)
    return `Keep each member or column of ${access!.name} in an array of its own, so that work-item i uses element i. If a work-item needs all ${formatCount(stride)} bytes, move them as vectors.`;
  const others = kernel.facts.filter(
    (other) => other.access?.space === 'global' && other.tally.globalBytes >= tally.globalBytes / 2,
  );
  const alongRows = others.find(
    ({ tally }) =>
      tally.sectors < 1.5 * tally.idealSectors && tally.idealSectors > 1.5 * tally.requests,
  );
  if (kernel.local.length < 2)
    return `Let neighbouring work-items use neighbouring elements: store ${access!.name} transposed or, in a loop, let them take elements in turns, not a stretch each.`;
  if (!alongRows || kernel.localMemory)
    return `Let the first id run along a row of ${access!.name}: swap the two ids in all of this line's indices, or store ${access!.name} transposed.`;
  const side = Math.max(16, Math.min(32, kernel.local[0]!, kernel.local[1]!));
  return `Swapping the ids would only move this to ${alongRows.access!.name}. Go through a __local tile[${side}][${side}], in work-groups of that size: read rows into tile[y][x], call barrier, and write rows from tile[x][y] with the group's two ids swapped. Here x and y are local ids.`;
}

function conflictCure(fact: Fact): string {
  const { name, rows } = fact.access!;
  const [stride, element] = [Math.abs(fact.tally.stride ?? 0), elementOf(fact)];
  if (rows && stride && stride % rows.bytes === 0 && rows.axes.at(-1)! % 2 === 0) {
    const padded = rows.axes.map((length, i) => `[${length + Number(i === rows.axes.length - 1)}]`);
    return `Give each row a spare element, so that a column lies across the banks: ${name}${padded.join('')}.`;
  }
  const step = stride / Math.max(element, BANK_BYTES);
  if (step > 1 && step % 2 === 0)
    return `Let neighbouring work-items use neighbouring elements of ${name}, or an odd step. If its rows are ${formatCount(stride / element)} long, make them ${formatCount(stride / element + 1)}.`;
  return `Let neighbouring work-items use neighbouring elements of ${name}, or pad its rows.`;
}

function describeOccupancy({ kernel, machine, occupancy }: Evidence): [string, string] {
  const { items, localMemory, local } = kernel;
  const { waves, maxWaves, limitedBy = 'nothing' } = (isHalfEmpty(occupancy) && occupancy) || {};
  const held = `a compute unit holds only ${waves} of its ${maxWaves} warps, too few to hide the waits`;
  const guess = kernel.localChosen ? ', such as the driver may choose,' : '';
  const size = `Work-groups of ${formatShape(local)}${guess}`;
  const resize = `Use a local size of 128 or 256 work-items, or another multiple of ${machine.lanes}.`;
  const fill = fillOf(kernel, machine);
  if (fill < 0.95)
    return [`${size} fill only ${formatPercent(fill)} of their warps' lanes.`, resize];
  if (limitedBy.includes('local memory'))
    return [
      `With ${formatBytes(localMemory)} of local memory for ${plural(items, 'work-item')}, ${held}.`,
      'Use less local memory, or more work-items in a work-group.',
    ];
  if (limitedBy === 'registers')
    return [
      `The kernel needs so many registers that ${held}.`,
      'Keep fewer values alive at once: smaller private arrays, less unrolling.',
    ];
  const why =
    limitedBy === 'nothing'
      ? 'are quickly done, and each takes time to start'
      : `mean that ${held}`;
  return [`${size} ${why}.`, resize];
}

export const SUSPECTS: Readonly<Record<SuspectKind, Suspect>> = {
  scattered: {
    cause: 'access',
    curable: 1,
    describe(evidence) {
      const [fact] = evidence.facts as [Fact];
      const { sectors, idealSectors, requests } = fact.tally;
      const [touched, ideal] = [sectors, idealSectors].map((all) => formatNumber(all / requests));
      return [
        `${nameOf(fact)} touches ${touched} sectors for each warp, where ${ideal} would do${apart(fact)}.`,
        scatteredCure(fact, evidence),
      ];
    },
  },
  constant: {
    cause: 'access',
    curable: 1,
    describe: ({ facts: [fact] }) => [
      `${nameOf(fact!)} has ${formatNumber(fact!.tally.passes / fact!.tally.requests)} addresses in a warp, and constant memory serves one at a time.`,
      `Make ${fact!.access!.name} __global const, or copy it to __local memory.`,
    ],
  },
  conflicts: {
    cause: 'conflicts',
    curable: 1,
    describe: ({ facts: [fact] }) => [
      `${nameOf(fact!)} has ${formatNumber(fact!.tally.passes / fact!.tally.idealPasses)}-way bank conflicts${apart(fact!)}.`,
      conflictCure(fact!),
    ],
  },
  divergence: {
    cause: 'divergence',
    curable: 1,
    describe({ facts: [fact], machine }) {
      const { executions, requests } = fact!.tally;
      const active = `only ${formatNumber(executions / requests)} of ${machine.lanes} lanes are active on line ${fact!.line}`;
      return fact!.parting!.isLoop
        ? [
            `Work-items of one warp make different numbers of passes of this loop, so ${active}.`,
            'Give neighbouring work-items equal work: sort the items by it, or share long ones among the lanes.',
          ]
        : [
            `Work-items of one warp go different ways here, so ${active}.`,
            `Let ${machine.lanes} neighbouring work-items take the same side: reorder the items, or choose by id / ${machine.lanes}.`,
          ];
    },
  },
  atomics: {
    cause: 'atomics',
    curable: 0.9,
    describe({ facts: [fact] }) {
      const { executions, busiest, collisions, requests } = fact!.tally;
      const made = `${nameOf(fact!)} is made ${formatCount(Math.round(executions))} times`;
      if (fact!.access!.space === 'local')
        return [
          `${made}, with up to ${formatNumber(1 + collisions / requests)} lanes of a warp on one address.`,
          'Sum in a private variable first, or give parts of the work-group copies of their own.',
        ];
      return [
        `${made}, and about ${formatCount(Math.round(busiest))} of those queue at one line of memory.`,
        'Sum in private or __local memory first, and update global memory once for each work-group.',
      ];
    },
  },
  memory: {
    cause: 'bandwidth',
    curable: 0.5,
    limits: ['memory', 'cache'],
    describe({ facts, kernel, machine }) {
      const bytes = kernel.footprints.reduce((sum, { bytes }) => sum + bytes, 0);
      const images = kernel.facts.reduce((sum, { imageBytes = 0 }) => sum + imageBytes, 0);
      const cached = fitsCache(kernel, machine) ? ' That may stay in the cache between runs.' : '';
      const names = namesOf(facts.map(({ access }) => access?.name)) || 'images';
      const each = (bytes + images) / (kernel.groups * kernel.items);
      const thin = `A work-item moves only ${formatNumber(each)} bytes: with several elements each, as vectors, it comes nearer the peak. Beyond that, only`;
      return [
        `It moves ${formatBytes(Math.round(bytes + images))} of ${names}.${cached}`,
        `${each < THIN_BYTES ? thin : 'Only'} moving fewer bytes gains much: use narrower types, fuse kernels, or compute what you now read. The saving is that of half.`,
      ];
    },
  },
  rereading: {
    cause: 'bandwidth',
    curable: 0.5,
    limits: ['loads'],
    describe: ({ facts }) => [
      `Its many accesses to ${namesOf(facts.map(({ access }) => access!.name))} keep the first cache and local memory busy.`,
      'Use each value more than once: let a work-item compute several results from what it holds in private variables, and read vectors. The saving is that of half the accesses.',
    ],
  },
  arithmetic: {
    cause: 'arithmetic',
    curable: 0.5,
    limits: ['compute'],
    describe: () => [
      'Plain arithmetic keeps the units busy, and most of all this line.',
      'Only fewer operations gain much: reuse results, or change the method. The saving is that of half.',
    ],
  },
  division: {
    cause: 'arithmetic',
    curable: 0.9,
    describe: () => [
      'An integer is divided here by a value that the compiler does not know, which takes dozens of instructions.',
      'Make the divisor a macro, use a shift or a mask for a power of two, or carry the quotient and the remainder along.',
    ],
  },
  doubles: {
    cause: 'arithmetic',
    curable: 0.8,
    describe: () => [
      'This line computes in double precision, though the kernel takes no doubles.',
      'If float will do, write constants as 0.5f, not 0.5, and keep variables float.',
    ],
  },
  precise: {
    cause: 'special',
    curable: 1,
    describe: ({ facts }) => [
      `Most of the cost of ${namesOf(facts.map(({ operation }) => operation!.name))} is that of full precision.`,
      'If fewer digits will do, call the native_ forms or build with -cl-fast-relaxed-math, and compare the results. Write a small whole power as a product.',
    ],
  },
  special: {
    cause: 'special',
    curable: 0.5,
    limits: ['compute'],
    describe: ({ facts }) => [
      `Calls of ${namesOf(facts.map(({ operation }) => operation!.name))} keep the units busy.`,
      'Call them less often: move them out of loops, or step from one value to the next. The saving is that of half.',
    ],
  },
  occupancy: { cause: 'occupancy', curable: 1, describe: describeOccupancy },
  work: {
    cause: 'work',
    curable: 1,
    describe({ kernel: { groups, items }, machine, occupancy, isShort }) {
      const launch = `${plural(Math.round(groups * items), 'work-item')} in ${plural(Math.round(groups), 'work-group')}`;
      if (isShort)
        return [
          `It launches ${launch}, ${machine.hasPeaks ? `and even the shortest kernel takes ${formatDuration(machine.launchNs)}` : 'which take less time than starting a launch does'}.`,
          'Give each launch more to do: more data, or several steps in one kernel.',
        ];
      const room = occupancy && machine.units * occupancy.groups * items;
      const holds = room ? `, which hold ${formatCount(room)}` : '';
      return [
        `It launches ${launch} on ${plural(machine.units, 'compute unit')}${holds}.`,
        'Launch more work-groups, with less for each work-item to do.',
      ];
    },
  },
};
