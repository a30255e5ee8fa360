// A kernel's time, as costs that fall on the parts of a device. Each cost names the suspect whose
// cure would take it away, so that a saving is the difference between two sums of the same model.
import type { Occupancy } from '../../../shared/resources/occupancy';
import { NATIVE_COST } from '../../counting/operations';
import type { Fact, KernelFacts, Line } from './facts';
import type { Machine } from './machine';

export const PARTS = {
  memory: 'Global memory',
  cache: 'Shared cache',
  loads: 'First cache and local memory',
  compute: 'Instructions',
  atomics: 'Busiest atomic line',
  latency: 'Waiting',
  starts: 'Starting work-groups',
} as const;
export type Part = keyof typeof PARTS;

/** Wastes are at one line. The others are limits of the whole kernel, which a cure only lessens. */
export type SuspectKind =
  | ('scattered' | 'constant' | 'conflicts' | 'divergence' | 'atomics')
  | ('memory' | 'rereading' | 'arithmetic' | 'division' | 'doubles' | 'precise' | 'special')
  | ('occupancy' | 'work');

export interface Cost {
  readonly part: Part;
  /** Summed over the compute units. */
  readonly cycles: number;
  readonly fact?: Fact;
  readonly suspect?: SuspectKind;
  /** Of a waste. */
  readonly at?: Line;
}

/** From this many times the least on, an access is worth a finding. */
const WASTEFUL = 1.5;
/** How much quicker data comes that stays in the shared cache from one run to the next. */
const CACHED = 0.4;
const LOCAL_LATENCY = 30;
/** In warps. */
const SMALL_GROUP = 2;
/** Random addresses meet in a bank up to so often, and no layout helps that. */
const BY_CHANCE = 4;

export const fitsCache = ({ footprints }: KernelFacts, machine: Machine): boolean =>
  !machine.standsIn &&
  footprints.reduce((sum, { wholeBytes }) => sum + wholeBytes, 0) <
    machine.cacheBytes * machine.units;

/** The share of a warp's lanes that a work-group fills. */
export const fillOf = ({ items }: KernelFacts, { lanes }: Machine): number =>
  items / Math.ceil(items / lanes) / lanes;

export const isHalfEmpty = (unit: Occupancy | undefined): unit is Occupancy =>
  !!unit && unit.occupancy <= 0.5;

const isScattered = ({ tally }: Fact) => tally.sectors >= WASTEFUL * tally.idealSectors;

export function costsOf(kernel: KernelFacts, machine: Machine): Cost[] {
  const { lanes, memoryLatency, instructionLatency } = machine;
  const costs: Cost[] = [];
  const fill = fillOf(kernel, machine);

  const add = (fact: Fact, part: Part, cycles: number, suspect?: SuspectKind, at?: Line) =>
    cycles > 0 && costs.push({ part, cycles, fact, suspect, at });

  /** A cost that a warp has however few of its lanes are active. */
  function addForWarp(fact: Fact, part: Part, cycles: number, suspect?: SuspectKind) {
    const { executions, requests } = fact.tally;
    const active = Math.min(fill, executions / requests / lanes);
    add(fact, part, cycles * active, suspect);
    add(fact, part, cycles * (fill - active), fact.parting && 'divergence', fact.parting);
    add(fact, part, cycles * (1 - fill), 'occupancy');
  }

  function addInstructions(fact: Fact, count: number, suspect?: SuspectKind) {
    const all = count * fact.tally.requests;
    addForWarp(fact, 'compute', (all * lanes) / machine.fp32Lanes, suspect);
    addForWarp(fact, 'latency', all * instructionLatency, suspect);
  }

  function addOperation(fact: Fact) {
    const { cost, unit, counts } = fact.operation!;
    const native = Math.min(cost, NATIVE_COST * (counts.special ?? 0));
    if (unit === 'special') {
      addInstructions(fact, native, 'special');
      addInstructions(fact, cost - native, 'precise');
    } else if (unit === 'double')
      addInstructions(
        fact,
        cost * machine.fp64Cost,
        kernel.takesDoubles ? 'arithmetic' : 'doubles',
      );
    else addInstructions(fact, cost, unit === 'division' ? unit : 'arithmetic');
  }

  function addGlobal(fact: Fact) {
    const { requests, sectors, idealSectors, freshSectors, passes, idealPasses } = fact.tally;
    const { mode, overlap } = fact.access!;
    const waste = isScattered(fact) ? 'scattered' : undefined;
    const own = mode === 'update' ? 'atomics' : undefined;
    addForWarp(fact, 'loads', idealPasses, own ?? 'rereading');
    add(fact, 'loads', passes - idealPasses, own ?? waste, fact);
    const each = mode === 'read' ? machine.cacheCycles : machine.partialWriteCycles;
    const needed = Math.min(freshSectors, idealSectors);
    add(fact, 'cache', (own ? each : machine.cacheCycles) * needed, own ?? 'memory', own && fact);
    add(fact, 'cache', each * (freshSectors - needed), own ?? waste, fact);
    add(fact, 'cache', each * fact.tally.collisions, own, fact);
    add(fact, 'atomics', machine.atomicCycles * fact.tally.busiest, own, fact);
    if (mode !== 'read') return;
    const waits = (memoryLatency * freshSectors) / sectors + Math.min(memoryLatency, LOCAL_LATENCY);
    addForWarp(fact, 'latency', (requests * waits) / overlap, 'memory');
  }

  function addOnChip(fact: Fact) {
    const { requests, passes, idealPasses, collisions } = fact.tally;
    const { mode, space, overlap } = fact.access!;
    const waste = space === 'local' ? 'conflicts' : 'constant';
    addForWarp(fact, 'loads', idealPasses, mode === 'update' ? undefined : 'rereading');
    const isCurable = passes >= (fact.tally.stride ? WASTEFUL : BY_CHANCE) * idealPasses;
    add(fact, 'loads', passes - idealPasses, isCurable ? waste : undefined, fact);
    add(
      fact,
      'loads',
      collisions,
      collisions >= BY_CHANCE * requests ? 'atomics' : undefined,
      fact,
    );
    if (mode === 'read')
      addForWarp(fact, 'latency', (requests * Math.min(memoryLatency, LOCAL_LATENCY)) / overlap);
  }

  const byteCycles = (fitsCache(kernel, machine) ? CACHED : 1) / machine.memoryBytes;
  const facts = kernel.facts.filter(({ tally }) => tally.requests);
  for (const fact of facts) {
    if (fact.operation) addOperation(fact);
    if (fact.access || fact.imageBytes) addInstructions(fact, 1);
    if (fact.access) (fact.access.space === 'global' ? addGlobal : addOnChip)(fact);
    add(fact, 'memory', byteCycles * (fact.imageBytes ?? 0), 'memory');
  }
  for (const { argument, bytes, wholeBytes } of kernel.footprints) {
    const own = facts.filter(({ access }) => access?.name === argument && access.space !== 'local');
    const all = own.reduce((sum, { tally }) => sum + tally.globalBytes, 0);
    for (const fact of own) {
      const share = (byteCycles * fact.tally.globalBytes) / all;
      add(fact, 'memory', share * bytes, 'memory');
      add(
        fact,
        'memory',
        share * (wholeBytes - bytes),
        isScattered(fact) ? 'scattered' : undefined,
        fact,
      );
    }
  }
  // Work-items that each move little are bound by their starts before they fill the memory's bandwidth.
  const cycles = kernel.groups * machine.groupCycles;
  const suspect = kernel.items <= SMALL_GROUP * lanes ? 'occupancy' : 'memory';
  return [...costs, { part: 'starts', cycles, suspect }];
}

/** How a launch lies on the device. */
export interface Spread {
  readonly units: number;
  /** On each of those, at once. */
  readonly warps: number;
  readonly launchNs: number;
}

/** How long a cycle of each part takes of the launch's time. */
export function paceOf({ units, warps }: Spread, machine: Machine): Record<Part, number> {
  const each = machine.cycleNs / units;
  return {
    ...{ cache: each, loads: each, compute: each, starts: each },
    memory: machine.cycleNs / machine.units,
    atomics: machine.cycleNs,
    latency: each / warps,
  };
}

/** How long each part is busy, in nanoseconds. */
export function busyTimes(costs: readonly Cost[], spread: Spread, machine: Machine) {
  const pace = paceOf(spread, machine);
  const times = new Map<Part, number>();
  for (const { part, cycles } of costs)
    times.set(part, (times.get(part) ?? 0) + cycles * pace[part]);
  return times;
}

/** The parts work at the same time, though not perfectly: the time is a little over the longest. */
export const OVERLAP = 3;

export function timeOf(costs: readonly Cost[], spread: Spread, machine: Machine): number {
  const times = [...busyTimes(costs, spread, machine).values()];
  return spread.launchNs + times.reduce((sum, ns) => sum + ns ** OVERLAP, 0) ** (1 / OVERLAP);
}
