import { formatPercent } from '../../../shared/format';
import type { ProfileFinding, Share, Verdict } from '../../../shared/profile/model';
import {
  busyTimes,
  costsOf,
  fitsCache,
  isHalfEmpty,
  OVERLAP,
  paceOf,
  PARTS,
  timeOf,
  type Cost,
  type Spread,
  type SuspectKind,
} from './costs';
import { SUSPECTS } from './cures';
import type { Fact, KernelFacts } from './facts';
import type { Machine } from './machine';
import type { Occupancy } from '../../../shared/resources/occupancy';

/** The least saving of a finding: for a mistake, a glaring one, a limit, and a mistake on more data. */
const WORTH = { glaring: 0.01, waste: 0.05, limit: 0.15, later: 0.2 };
/** The modelled time over the measured one: within `sure` it bears a verdict out, and past `least` none. */
const EXPLAINED = { sure: [0.6, 1.7], least: 0.3 } as const;
/** The share of the time for which a part must be busy to be called a limit. */
const BUSY = 0.35;
const MOST_FINDINGS = 8;

export interface Judgement {
  readonly verdict: Verdict;
  readonly findings: readonly ProfileFinding[];
  readonly shares: readonly Share[];
  /** Each fact's part of the time. */
  readonly heat: ReadonlyMap<Fact, number>;
  readonly modelledNs: number;
}

interface Case {
  readonly kind: SuspectKind;
  readonly costs: Cost[];
}

/** A waste is a case of its own for each line and array. */
function casesOf(costs: readonly Cost[]): Case[] {
  const cases = new Map<string, Case>([
    ['occupancy', { kind: 'occupancy', costs: [] }],
    ['work', { kind: 'work', costs: [] }],
  ]);
  for (const cost of costs) {
    const { suspect: kind, fact } = cost;
    if (!kind) continue;
    const at = kind === 'atomics' ? fact : cost.at;
    const array = kind === 'divergence' ? '' : fact?.access?.name;
    const key = at ? JSON.stringify([kind, at.file, at.line, array]) : kind;
    if (!cases.has(key)) cases.set(key, { kind, costs: [] });
    cases.get(key)!.costs.push(cost);
  }
  return [...cases.values()];
}

/** A regular access that costs four times what it need is easy to cure, whatever that saves. */
function isGlaring({ kind, costs }: Case): boolean {
  if (kind !== 'scattered' && kind !== 'conflicts') return false;
  const { stride, sectors, idealSectors, passes, idealPasses } = costs[0]!.fact!.tally;
  return !!stride && Math.round(sectors / idealSectors || passes / idealPasses) >= 4;
}

/** No part is busy for longer than the kernel ran. Where it would be, the compiler has saved work. */
function within(ns: number, costs: readonly Cost[], spread: Spread, machine: Machine): Cost[] {
  const busy = busyTimes(costs, spread, machine);
  return costs.map((cost) => ({
    ...cost,
    cycles: cost.cycles * Math.min(1, ns / busy.get(cost.part)!),
  }));
}

function verdictOf(
  top: ProfileFinding | undefined,
  explained: number,
  kernel: KernelFacts,
  machine: Machine,
): Verdict {
  const modelled = `The model accounts for ${formatPercent(explained)} of the measured time.`;
  const next = top
    ? "To tell, try the first finding's cure, and measure the two versions against each other."
    : 'To tell, take out one part of the kernel at a time, and measure it against the whole.';
  const gpu =
    machine.name === 'cpu' ? " To see what would limit it on a GPU, choose that GPU's model." : '';
  if (!machine.standsIn && !(explained >= EXPLAINED.least))
    return { cause: 'unknown', message: `${modelled} ${next}${gpu}` };
  if (!top?.saving || top.saving < WORTH.limit)
    return { cause: 'unknown', message: `No one cause has much of the time. ${next}` };
  const { cause } = top;
  if (machine.standsIn) {
    const message = `That is by the model alone, for ${machine.reference.name} with enough work to fill it.`;
    return { cause, tentative: true, message };
  }
  const doubts = [
    explained > EXPLAINED.sure[1] &&
      machine.checked &&
      'The compiler has probably removed work that was counted.',
    explained < EXPLAINED.sure[0] && next,
    !machine.checked && 'This model has not been checked against hardware.',
    cause === 'bandwidth' &&
      !machine.hasPeaks &&
      "The device's bandwidth is a guess until its peaks are measured.",
    cause === 'bandwidth' &&
      fitsCache(kernel, machine) &&
      'To tell, profile it on more data than the cache holds.',
  ].filter((doubt) => doubt !== false);
  return {
    cause,
    ...(doubts.length && { tentative: true }),
    message: [modelled, ...doubts].join(' '),
  };
}

/** Says what limits one step's launches, which took `ns` each. */
export function judge(
  kernel: KernelFacts,
  ns: number,
  machine: Machine,
  occupancy: Occupancy | undefined,
): Judgement {
  const { standsIn, units } = machine;
  const inGroup = Math.ceil(kernel.items / machine.lanes);
  const resident = Math.max(inGroup, occupancy?.waves ?? 0);
  const full: Spread = { units, warps: resident, launchNs: 0 };
  const actual: Spread = {
    units: Math.min(units, kernel.groups),
    warps: Math.min(resident, Math.ceil(kernel.groups / units) * inGroup),
    launchNs: standsIn ? machine.launchNs : Math.min(ns, machine.launchNs),
  };
  const spread = standsIn ? full : actual;
  const counted = costsOf(kernel, machine);
  const modelledNs = timeOf(counted, spread, machine);
  const costs = standsIn ? counted : within(ns, counted, spread, machine);
  const total = timeOf(costs, spread, machine);
  const whole = standsIn ? total : ns;

  // The dearer a part, the more its costs weigh, as they do in the time.
  const [busy, pace] = [busyTimes(costs, spread, machine), paceOf(spread, machine)];
  const weightOf = ({ part, cycles }: Cost) =>
    cycles * pace[part] * busy.get(part)! ** (OVERLAP - 1);
  function weigh(some: readonly Cost[]): Map<Fact, number> {
    const weights = new Map<Fact, number>();
    for (const cost of some)
      if (cost.fact) weights.set(cost.fact, (weights.get(cost.fact) ?? 0) + weightOf(cost));
    return weights;
  }

  const isShort = actual.launchNs > timeOf(costs, actual, machine) / 2;
  function savingOf({ kind, costs: own }: Case, on: Spread): number {
    const [gone, left] = [new Set(own), 1 - SUSPECTS[kind].curable];
    const cured = costs.map((cost) =>
      gone.has(cost) ? { ...cost, cycles: cost.cycles * left } : cost,
    );
    let after = on;
    if (kind === 'work') after = { ...full, launchNs: isShort ? 0 : on.launchNs };
    if (kind === 'occupancy' && on.warps === resident && isHalfEmpty(occupancy))
      after = { ...on, warps: occupancy.maxWaves };
    return 1 - timeOf(cured, after, machine) / timeOf(costs, on, machine);
  }

  function findingOf(one: Case): ProfileFinding[] {
    const { cause, limits, describe } = SUSPECTS[one.kind];
    if (limits?.every((part) => (busy.get(part) ?? 0) < BUSY * whole)) return [];
    // What the model does not account for, no cure is known to save.
    const modelled = savingOf(one, spread);
    const saving = modelled * Math.min(1, total / whole);
    // A mistake that a small launch hides will show on more data. So may a stand-in's small launch.
    const isLater = !limits && savingOf(one, standsIn ? actual : full) >= WORTH.later;
    const isWorthIt =
      saving >= (limits ? WORTH.limit : WORTH.waste) ||
      (isGlaring(one) && modelled >= WORTH.glaring);
    if (!isWorthIt && !isLater) return [];
    const facts = [...weigh(one.costs)].sort((a, b) => b[1] - a[1]).map(([fact]) => fact);
    const isOfLaunch = one.kind === 'work' || one.kind === 'occupancy';
    const { file, line } = isOfLaunch
      ? kernel
      : (one.kind === 'divergence' && facts[0]!.parting) || facts[0]!;
    const [message, cure] = describe({ facts, kernel, machine, occupancy, isShort });
    const finding = { cause, file, line, message, cure };
    if (standsIn) return [one.kind === 'work' ? finding : { ...finding, saving }];
    return [{ ...finding, saving, savingNs: saving * ns }];
  }

  const findings = casesOf(costs)
    .flatMap(findingOf)
    .sort((a, b) => (b.saving ?? 0) - (a.saving ?? 0))
    .slice(0, MOST_FINDINGS);
  const shares = [...busy]
    .map(([part, time]): Share => {
      const basis = part === 'memory' && !standsIn && !machine.hasPeaks ? 'guessed' : 'modelled';
      return { title: PARTS[part], share: time / whole, basis };
    })
    .filter(({ share }) => share >= WORTH.waste)
    .sort((a, b) => b.share - a.share);
  const weights = weigh(costs);
  const all = [...weights.values()].reduce((a, b) => a + b, 0) || 1;
  const heat = new Map([...weights].map(([fact, weight]) => [fact, weight / all]));
  const verdict = verdictOf(findings[0], ns ? modelledNs / ns : 0, kernel, machine);
  return { verdict, findings, shares, heat, modelledNs };
}
