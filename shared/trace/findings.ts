import {
  formatBytes,
  formatDuration,
  formatPercent,
  formatRate,
  formatShape,
  plural,
} from '../format';
import { volumeOf } from '../sizes';
import { commandAt } from './columns';
import { kindOf } from './events';
import { busyTime, compilesOf, longestGap, type Gap } from './idle';
import { busyOf, type Series } from './layout';
import type { Command, Trace } from './model';
import { hasUntimedWork } from './untimed';
import { spanOf, type TimeRange } from './viewport';

/** Something in a trace that costs time, with its numbers. */
export interface Finding {
  readonly kind: 'transfers' | 'idle' | 'short-launches' | 'few-groups' | 'local-size' | 'compile';
  readonly title: string;
  readonly message: string;
  readonly advice: string;
  /** The index of an event that shows it. */
  readonly event: number;
  readonly range?: TimeRange;
}

/** All the events of one of the trace's commands. */
interface Tally {
  readonly command: Command;
  readonly first: number;
  count: number;
  ns: number;
}

interface Facts {
  readonly trace: Trace;
  readonly busy: Series;
  readonly compiles: readonly Gap[];
  /** Both with the most time first. */
  readonly launches: readonly Tally[];
  readonly transfers: readonly Tally[];
  readonly computeUnits?: number;
}

type Rule = (facts: Facts) => Finding | undefined;

const IDLE = { share: 0.5, ns: 10e6 };
/** Enqueueing a launch costs the host 5 to 15 µs. */
const SHORT = { ns: 20e3, count: 100 };
/** A kernel with less of the kernels' time than this is not worth a word. */
const NOTABLE_SHARE = 0.1;

const timeOf = (tallies: readonly Tally[]) => tallies.reduce((sum, { ns }) => sum + ns, 0);
const countOf = (tallies: readonly Tally[]) => tallies.reduce((sum, { count }) => sum + count, 0);

/** `blur`, or `the read of image`. Other programs' traces name a transfer by its call. */
function nameOf(command: Command): string {
  const kind = kindOf(command);
  const ofBuffer = command.path && command.bytes && kind !== 'kernel';
  return ofBuffer ? `the ${kind} of ${command.label}` : command.label;
}

function notable(launches: readonly Tally[]): Tally[] {
  const least = NOTABLE_SHARE * timeOf(launches);
  return launches.filter(({ ns }) => ns >= least);
}

const transfersDominate: Rule = ({ launches, transfers }) => {
  const [moving, running] = [timeOf(transfers), timeOf(launches)];
  if (!launches.length || moving <= running) return undefined;
  const sized = transfers.filter(({ command }) => command.bytes && kindOf(command) !== 'map');
  const bytes = sized.reduce((sum, { command, count }) => sum + command.bytes! * count, 0);
  const rate = formatRate((bytes * 1e9) / timeOf(sized), 'B/s');
  const amount = bytes ? ` (${formatBytes(bytes)} at ${rate})` : '';
  return {
    kind: 'transfers',
    title: 'Transfers dominate',
    message: `Transfers took ${formatDuration(moving)}${amount} and kernels ${formatDuration(running)}: ${formatPercent(moving / (moving + running))} of that time moved data.`,
    advice: 'Keep data on the device between kernels, or overlap transfers on a second queue.',
    event: transfers[0]!.first,
  };
};

const deviceIdle: Rule = ({ trace, busy, compiles }) => {
  const longest = longestGap(busy, new Set(compiles.map(({ before }) => before)));
  // The host's clock can be read only by waiting for each command, which itself makes gaps.
  if (!longest || trace.clock === 'host') return undefined;
  const range = { from: busy.from[busy.events[0]!]!, to: busy.to[busy.furthest.at(-1)!]! };
  const compiling = compiles.reduce((sum, gap) => sum + (gap.to > range.from ? spanOf(gap) : 0), 0);
  const span = spanOf(range) - compiling;
  const idle = span - busyTime(busy, range);
  if (idle < IDLE.ns || idle < IDLE.share * span) return undefined;
  return {
    kind: 'idle',
    title: 'The device sat idle',
    message: `Nothing ran for ${formatDuration(idle)} of ${formatDuration(span)} (${formatPercent(idle / span)})${compiling ? ', compiling aside' : ''}. The longest gap is ${formatDuration(spanOf(longest))}, before ${nameOf(commandAt(trace, longest.before))}.`,
    advice: 'Enqueue ahead of the device: wait for it, and read from it, less often.',
    event: longest.before,
    range: { from: longest.from, to: longest.to },
  };
};

const shortLaunches: Rule = ({ launches }) => {
  const short = launches.filter(({ ns, count }) => ns < SHORT.ns * count);
  const count = countOf(short);
  if (count < SHORT.count || count < countOf(launches) / 2) return undefined;
  const { command, first } = short.reduce((most, next) => (next.count > most.count ? next : most));
  const others = short.some((tally) => tally.command.label !== command.label) ? ' and others' : '';
  return {
    kind: 'short-launches',
    title: 'Launches are too small',
    message: `${plural(count, 'launch', 'launches')} of ${command.label}${others} ran for ${formatDuration(timeOf(short) / count)} on average. Starting one costs several microseconds.`,
    advice: 'Give each launch more work: loop inside the kernel, or join kernels.',
    event: first,
  };
};

const groupsIn = ({ global, local }: Command): number =>
  global ? volumeOf(global.map((size, i) => Math.ceil(size / (local?.[i] ?? 1)))) : Infinity;

const fewGroups: Rule = ({ launches, computeUnits = 0 }) => {
  const found = notable(launches).find(
    ({ command, ns, count }) => groupsIn(command) < computeUnits && ns >= SHORT.ns * count,
  );
  if (!found) return undefined;
  const { command, ns, first } = found;
  const groups = plural(groupsIn(command), command.local ? 'work-group' : 'work-item');
  return {
    kind: 'few-groups',
    title: 'A launch is too small for the device',
    message: `${command.label} ran for ${formatDuration(ns)} with ${groups}, and the device has ${plural(computeUnits, 'compute unit')}.`,
    advice: 'A work-group runs on one unit. Split the work into more of them.',
    event: first,
  };
};

const localSizeOffMultiple: Rule = ({ launches }) => {
  const found = notable(launches).find(
    ({ command: { local, preferredMultiple } }) =>
      local && preferredMultiple && volumeOf(local) % preferredMultiple !== 0,
  );
  if (!found) return undefined;
  const { label, local, preferredMultiple: multiple } = found.command as Required<Command>;
  const size = volumeOf(local);
  const lanes = Math.ceil(size / multiple) * multiple;
  return {
    kind: 'local-size',
    title: 'The local size is not the preferred multiple',
    message: `${label} has local size ${formatShape(local)}${local.length > 1 ? ` = ${size}` : ''}, and the device prefers a multiple of ${multiple}: up to ${formatPercent(1 - size / lanes)} of its lanes go unused.`,
    advice: `Try work-groups of ${lanes} work-items.`,
    event: found.first,
  };
};

const firstLaunchCompiled: Rule = ({ trace, compiles }) => {
  if (!compiles.length) return undefined;
  const { before, ...range } = compiles.reduce((a, b) => (spanOf(b) > spanOf(a) ? b : a));
  const total = compiles.reduce((sum, gap) => sum + spanOf(gap), 0);
  const all = ` ${plural(compiles.length, 'first launch', 'first launches')} waited ${formatDuration(total)} in all.`;
  return {
    kind: 'compile',
    title: 'A first launch was probably compiled',
    message: `${commandAt(trace, before).label} waited ${formatDuration(spanOf(range))} to start, with the device free.${compiles.length > 1 ? all : ''}`,
    advice: 'Some drivers compile for each new local size. Run again to see the time without it.',
    event: before,
    range,
  };
};

const RULES = [
  transfersDominate,
  deviceIdle,
  shortLaunches,
  fewGroups,
  localSizeOffMultiple,
  firstLaunchCompiled,
];

function talliesOf({ commands, command, start, end }: Trace): Tally[] {
  const tallies = new Array<Tally | undefined>(commands.length);
  for (let i = 0; i < command.length; i++) {
    const index = command[i]!;
    const tally = (tallies[index] ??= { command: commands[index]!, first: i, count: 0, ns: 0 });
    tally.count++;
    tally.ns += end[i]! - start[i]!;
  }
  return tallies.filter((tally) => !!tally).sort((a, b) => b.ns - a.ns);
}

export function findingsOf(trace: Trace, computeUnits?: number, busy = busyOf(trace)): Finding[] {
  if (hasUntimedWork(trace)) return [];
  const tallies = talliesOf(trace);
  const ofKind = (...kinds: string[]) =>
    tallies.filter(({ command }) => kinds.includes(kindOf(command)));
  const [launches, transfers] = [ofKind('kernel'), ofKind('write', 'read', 'map')];
  // A trace of something other than OpenCL has no device to speak of.
  if (!launches.length && !transfers.length) return [];
  const compiles = compilesOf(trace, busy);
  const facts = { trace, busy, compiles, launches, transfers, computeUnits };
  return RULES.flatMap((rule) => rule(facts) ?? []);
}
