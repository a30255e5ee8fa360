import {
  formatBytes,
  formatDuration,
  formatPercent,
  formatRate,
  formatShape,
  plural,
} from '../format';
import { isLaunch } from '../opencl/command-types';
import { volumeOf } from '../sizes';
import { idleAdvice, transferAdvice } from './advice';
import { commandAt } from './columns';
import { kindOf } from './events';
import { busyOf, compilesOf, idleOf, timeCovered, type Compile } from './idle';
import type { Command, Trace } from './model';
import { inOrderOfStart, type Series } from './series';
import { finished, type Pausable } from './slices';
import { countOf, talliesOf, timeOf, type Tally } from './tallies';
import { hasUntimedWork } from './untimed';
import { spanOf, type TimeRange } from './viewport';

/** Something in a trace that costs time, with its numbers. */
export interface Finding {
  readonly kind: 'transfers' | 'idle' | 'short-launches' | 'few-groups' | 'local-size' | 'compile';
  readonly title: string;
  readonly message: string;
  readonly advice: string;
  /** An estimate of the most time that it costs. Two findings may count the same time. */
  readonly lostNs: number;
  /** The index of an event that shows it. */
  readonly event: number;
  readonly range?: TimeRange;
}

interface Facts {
  readonly trace: Trace;
  readonly busy: Series;
  readonly compiles: readonly Compile[];
  /** Both with the most time first. */
  readonly launches: readonly Tally[];
  readonly transfers: readonly Tally[];
  /** How long any kernel ran. Those that overlap count once. */
  readonly kernelNs: number;
  readonly computeUnits?: number;
}

type Rule = (facts: Facts) => Finding | undefined;

/** The least idle time that is worth a word: of any cause, and of the job's own making. */
const IDLE = { ns: 10e6, ownNs: 100e3 };
/** Enqueueing a launch costs the host 5 to 15 µs. */
const SHORT = { ns: 20e3, count: 100, costNs: 5e3 };
/** A kernel with less of the kernels' time than this is not worth a word. */
const NOTABLE_SHARE = 0.1;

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

const isTransfer = (command: Command) => ['write', 'read', 'map'].includes(kindOf(command));

function* longTransfers(facts: Facts): Pausable<Finding | undefined> {
  const { trace, busy, launches, transfers, kernelNs } = facts;
  const [moving, running] = [timeOf(transfers), timeOf(launches)];
  if (!launches.length || moving <= running) return undefined;
  // A transfer costs nothing while a kernel runs.
  const either = trace.commands.map((command) => isLaunch(command) || isTransfer(command));
  const lostNs = (yield* timeCovered(trace, busy, either)) - kernelNs;
  if (lostNs <= kernelNs) return undefined;
  const sized = transfers.filter(({ command }) => command.bytes && kindOf(command) !== 'map');
  const bytes = sized.reduce((sum, { command, count }) => sum + command.bytes! * count, 0);
  const rate = formatRate((bytes * 1e9) / timeOf(sized), 'B/s');
  const amount = bytes ? ` (${formatBytes(bytes)} at ${rate})` : '';
  return {
    kind: 'transfers',
    title: 'Transfers took longer than kernels',
    message: `Transfers took ${formatDuration(moving)}${amount} and kernels ${formatDuration(running)}: ${formatPercent(moving / (moving + running))} of that time moved data.`,
    advice: yield* transferAdvice(trace, transfers),
    lostNs,
    event: transfers[0]!.first,
  };
}

/** Idle time that is too short to matter by itself is still told where it outweighs the `others`. */
function* deviceIdle({ trace, busy, compiles }: Facts, others: readonly Finding[]) {
  // The host's clock can be read only by waiting for each command, which itself makes gaps.
  if (trace.clock === 'host') return undefined;
  const { ns, span, compiling, causes, longest, longestOnHost } = yield* idleOf(
    trace,
    busy,
    compiles,
  );
  const own = ns - causes.added;
  const long = (ns >= IDLE.ns && ns >= span / 2) || (own >= IDLE.ownNs && own >= span / 2);
  const largest = others.length > 0 && ns >= span / 3 && others.every(({ lostNs }) => ns > lostNs);
  if (!longest || !(long || largest)) return undefined;
  return {
    kind: 'idle',
    title: 'The device sat idle',
    message: `Nothing ran for ${formatDuration(ns)} of ${formatDuration(span)} (${formatPercent(ns / span)})${compiling ? ', compiling aside' : ''}. The longest gap is ${formatDuration(spanOf(longest))}, before ${nameOf(commandAt(trace, longest.before))}.`,
    advice: yield* idleAdvice(trace, causes, longestOnHost),
    lostNs: ns,
    event: longest.before,
    range: { from: longest.from, to: longest.to },
  } satisfies Finding;
}

const shortLaunches: Rule = ({ launches }) => {
  const short = launches.filter(({ ns, count }) => ns < SHORT.ns * count);
  const count = countOf(short);
  if (count < SHORT.count || count < countOf(launches) / 2) return undefined;
  const lostNs = count * SHORT.costNs;
  if (lostNs < NOTABLE_SHARE * timeOf(launches)) return undefined;
  const { command, first } = short.reduce((most, next) => (next.count > most.count ? next : most));
  const others = short.some((tally) => tally.command.label !== command.label) ? ' and others' : '';
  return {
    kind: 'short-launches',
    title: 'Launches are too small',
    message: `${plural(count, 'launch', 'launches')} of ${command.label}${others} ran for ${formatDuration(timeOf(short) / count)} on average. Starting one costs several microseconds.`,
    advice: 'Give each launch more work: loop inside the kernel, or join kernels.',
    lostNs,
    event: first,
  };
};

const groupsIn = ({ global, local }: Command): number =>
  global ? volumeOf(global.map((size, i) => Math.ceil(size / (local?.[i] ?? 1)))) : Infinity;

const fewGroups: Rule = ({ launches, kernelNs, computeUnits = 0 }) => {
  // Kernels that run side by side may fill the device together.
  if (kernelNs < (1 - NOTABLE_SHARE) * timeOf(launches)) return undefined;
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
    lostNs: ns * (1 - groupsIn(command) / computeUnits),
    event: first,
  };
};

const localSizeOffMultiple: Rule = ({ launches }) => {
  const found = notable(launches).find(
    ({ command: { global, local, preferredMultiple: multiple } }) =>
      local &&
      multiple &&
      volumeOf(local) % multiple !== 0 &&
      volumeOf(global ?? [multiple]) >= multiple,
  );
  if (!found) return undefined;
  const { label, local, preferredMultiple: multiple } = found.command as Required<Command>;
  const size = volumeOf(local);
  const lanes = Math.ceil(size / multiple) * multiple;
  return {
    kind: 'local-size',
    title: 'The local size is not the preferred multiple',
    message: `${label} has local size ${formatShape(local)}${local.length > 1 ? ` = ${size}` : ''}, and the device prefers a multiple of ${multiple}: up to ${formatPercent(1 - size / lanes)} of its lanes go unused.`,
    advice: `If the kernel is right at any local size, try work-groups of ${lanes} work-items.`,
    lostNs: found.ns * (1 - size / lanes),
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
    advice:
      'Some drivers compile for each new local size, though a busy machine can cause the same wait. Run again to see the time without it.',
    lostNs: total,
    event: before,
    range,
  };
};

const RULES = [shortLaunches, fewGroups, localSizeOffMultiple, firstLaunchCompiled];

/** With the largest loss first. */
export function* finding(trace: Trace, computeUnits?: number, known?: Series): Pausable<Finding[]> {
  if (hasUntimedWork(trace)) return [];
  const tallies = yield* talliesOf(trace);
  const launches = tallies.filter(({ command }) => isLaunch(command));
  const transfers = tallies.filter(({ command }) => isTransfer(command));
  // A trace of something other than OpenCL has no device to speak of.
  if (!launches.length && !transfers.length) return [];
  const busy = known ?? (yield* busyOf(trace, yield* inOrderOfStart(trace)));
  const compiles = yield* compilesOf(trace, busy);
  const kernelNs = yield* timeCovered(trace, busy, trace.commands.map(isLaunch));
  const facts = { trace, busy, compiles, launches, transfers, kernelNs, computeUnits };
  const moved = yield* longTransfers(facts);
  const found = [moved, ...RULES.map((rule) => rule(facts))].filter((one) => !!one);
  const idle = yield* deviceIdle(facts, found);
  return (idle ? [idle, ...found] : found).sort((a, b) => b.lostNs - a.lostNs);
}

export const findingsOf = (trace: Trace, computeUnits?: number): Finding[] =>
  finished(finding(trace, computeUnits));
