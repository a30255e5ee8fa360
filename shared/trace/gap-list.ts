import { formatDuration, formatPercent, plural } from '../format';
import { GapExplainer, type Share } from './causes';
import { nameAt } from './columns';
import {
  deviceOfGap,
  gapAt,
  gapById,
  gapLength,
  gapStart,
  type DeviceTime,
  type Gap,
} from './gaps';
import type { TraceLayout } from './layout';
import { matchesOf, type Filter, type Sort } from './listing';
import type { Trace } from './model';
import { indicesWhere, sortedBy } from './order';
import { inSlices, type Pausable } from './slices';
import { hasUntimedWork } from './untimed';
import { spanOf } from './viewport';

/** The ids of the gaps that touch the range, and that end in a command which the query finds. */
export function gapsPassing(
  { trace, devices }: TraceLayout,
  { query, range }: Filter,
): Pausable<Uint32Array> {
  const matches = query.trim() ? matchesOf(trace, query) : undefined;
  const ids = devices.reduce((sum, { busy }) => sum + busy.events.length + 1, 0);
  return indicesWhere(ids, (id) => {
    const { from, to, before } = gapById(devices, id);
    if (to <= from || (range && (to <= range.from || from >= range.to))) return false;
    return !matches || (before !== undefined && matches[trace.command[before]!]!);
  });
}

/** Each name's place in the alphabet. */
function ranksOf(names: readonly string[]): number[] {
  const ranks = new Map([...new Set(names)].sort().map((name, i) => [name, i]));
  return names.map((name) => ranks.get(name)!);
}

const byPosition =
  (keyOf: (device: DeviceTime, position: number) => number) =>
  ({ devices }: TraceLayout) =>
  (id: number) => {
    const device = deviceOfGap(devices, id);
    return keyOf(device, id - device.firstGap);
  };

const KEYS = {
  start: byPosition(gapStart),
  length: byPosition(gapLength),
  device: byPosition(({ firstGap }) => firstGap),
  label({ trace, devices }: TraceLayout) {
    const ranks = ranksOf(trace.commands.map(({ label }) => label));
    return (id: number) => ranks[trace.command[gapById(devices, id).before!]!] ?? ranks.length;
  },
  cause(layout: TraceLayout) {
    const explainer = new GapExplainer(layout);
    const { sums, causes } = explainer;
    const ranks = ranksOf(causes.map(({ label }) => label));
    return (id: number) => {
      sums.fill(0);
      explainer.add(gapById(layout.devices, id));
      let largest = 0;
      for (let i = 1; i < sums.length; i++) if (sums[i]! > sums[largest]!) largest = i;
      return ranks[largest]!;
    };
  },
};

export type GapKey = keyof typeof KEYS;

export function sortGaps(layout: TraceLayout, ids: Uint32Array, sort: Sort<GapKey>) {
  const keyOf = KEYS[sort.key](layout);
  return sortedBy(ids, sort.descending ? (id) => -keyOf(id) : keyOf);
}

/** How a device spent the trace. `busyNs` and `idleNs` make `spanNs`, and the causes `idleNs`. */
export interface Account {
  readonly device?: string;
  readonly spanNs: number;
  readonly busyNs: number;
  readonly idleNs: number;
  readonly gapCount: number;
  readonly causes: readonly Share[];
}

export function* accountsOf(layout: TraceLayout): Pausable<Account[]> {
  const accounts = [];
  for (const device of layout.devices) {
    const explainer = new GapExplainer(layout);
    let gapCount = 0;
    yield* inSlices(device.busy.events.length + 1, (from, to) => {
      for (let position = from; position < to; position++) {
        if (!gapLength(device, position)) continue;
        gapCount++;
        explainer.add(gapAt(device, position));
      }
    });
    const [spanNs, { name, idleNs }] = [spanOf(device.extent), device];
    const causes = explainer.shares();
    accounts.push({ device: name, spanNs, busyNs: spanNs - idleNs, idleNs, gapCount, causes });
  }
  return accounts;
}

export function describeAccount({ device, spanNs, busyNs, idleNs, gapCount }: Account): string {
  return `${device ?? 'The device'} was busy for ${formatDuration(busyNs)} of ${formatDuration(spanNs)}, and idle for ${formatDuration(idleNs)} (${formatPercent(idleNs / (spanNs || 1))}) in ${plural(gapCount, 'gap')}.`;
}

/** Leaves out parts under a hundredth. */
export function describeShares(shares: readonly Share[]): string {
  const total = shares.reduce((sum, { ns }) => sum + ns, 0);
  const large = shares.filter(({ ns }, i) => !i || ns >= total / 100);
  return shares.length === 1
    ? shares[0]!.label
    : large.map(({ label, ns }) => `${label} ${formatDuration(ns)}`).join(' · ');
}

export const endOfGap = (trace: Trace, { before }: Gap): string =>
  before === undefined ? 'the end' : nameAt(trace, before);

/** `errorNs` is absent if the trace does not say. */
export function clockNote({ host, clock }: Trace, errorNs: number | undefined): string {
  if (!host) return "The trace has nothing of the host's work.";
  const waited =
    clock === 'host' ? ' The host waited for each command to time it, which makes gaps.' : '';
  return errorNs === undefined
    ? `The trace does not say how well the host's clock is aligned with the device's.${waited}`
    : `The host's times may be shifted by up to ${formatDuration(errorNs)} against the device's.${waited}`;
}

export const worstClockError = ({ clockErrors }: Trace): number | undefined =>
  clockErrors?.reduce((most, { ns }) => Math.max(most, ns), 0);

export const whyNoGaps = (trace: Trace): string =>
  hasUntimedWork(trace)
    ? 'Idle time is unknown, since the driver gave no times for some commands.'
    : 'The trace has no commands of a device.';
