import { itemText, type Breakpoint, type Position } from '../../../../shared/debug/model';
import type { DebugView, Move } from '../../../../shared/debug/view';
import { isLack } from '../expression/value';
import { lineIn, type AccessSite } from '../symbols';
import { Moment, stackOf } from './moment';
import type { RunRecord } from './record';
import { orProblem } from './rows';
import { placeText } from './text';
import type { Arrival, Timeline } from './timeline';

export type Moved = Pick<DebugView, 'at' | 'said' | 'needsRecording'> & {
  readonly ended?: boolean;
};

const ENDINGS: Readonly<Record<Timeline['ending'], string>> = {
  finished: 'ends here',
  cut: 'goes on, but its record is cut here',
  fault: 'is recorded up to here, where it goes wrong',
  halted: 'was stopped here. Problems says why',
};

export const whoIs = (record: RunRecord, item: number): string =>
  `Work-item ${itemText(record.idOf(item))}`;

export const noCodeOn = (line: number): string => `Line ${line} has no code that this kernel runs.`;

/** Tests a stop. It gives a text where a condition can't be evaluated, which counts as true. */
export function breakTest(record: RunRecord, item: number, breakpoints: readonly Breakpoint[]) {
  const conditions = new Map(
    breakpoints.map((one) => [lineIn(record.symbols, one), one.condition]),
  );
  return ({ site, faults }: Arrival, stop: number): boolean | string => {
    if (faults || !conditions.has(site.line)) return false;
    const condition = conditions.get(site.line);
    if (!condition) return true;
    const holds = () => new Moment(record, { item, stop }).holds(condition);
    return orProblem<boolean | string>(
      holds,
      (problem) => `The condition can't be evaluated: ${problem}`,
    );
  };
}

/** Goes on to the first stop that passes the test or has a breakpoint, or else to the end. */
export function runTo(
  record: RunRecord,
  { item, stop: from }: Position,
  back: boolean,
  breakpoints: readonly Breakpoint[],
  isGoal: (stop: Arrival) => boolean,
): Moved {
  const { stops, ending } = record.timeline(item);
  const breaks = breakTest(record, item, breakpoints);
  const direction = back ? -1 : 1;
  for (let stop = from + direction; stop >= 0 && stop < stops.length; stop += direction) {
    const found = isGoal(stops[stop]!) || breaks(stops[stop]!, stop);
    if (found) return { at: { item, stop }, said: found === true ? undefined : found };
  }
  const said = `${whoIs(record, item)} ${back ? 'starts here' : ENDINGS[ending]}.`;
  return { at: { item, stop: back ? 0 : stops.length - 1 }, said, ended: true };
}

/** The stop at the line that makes a write. For a parameter, that is the call. */
export function stopOfWrite(record: RunRecord, event: number): Position | undefined {
  const item = record.events.item(event);
  const timeline = record.timeline(item);
  const { within } = record.events.site(event) as AccessSite;
  const { stops, ending } = timeline;
  let stop = timeline.stopBefore(event);
  if (stop === stops.length - 1 && ending !== 'finished' && ending !== 'halted') return undefined;
  const caller = stops[stop + 1]?.frame.caller;
  while (stop >= 0 && (within ? stops[stop]!.frame.name !== within : stops[stop]!.frame !== caller))
    stop--;
  return stop < 0 ? undefined : { item, stop };
}

function toOrigin(moment: Moment, expression: string): Moved {
  const { record, at, memory } = moment;
  const value = moment.evaluate(expression);
  if (!('at' in value) || isLack(value.at))
    return { at, said: `${expression} is in no variable and no buffer.` };
  const event = memory.lastWrite(value.at, value.type.size);
  if (event === undefined) {
    const said = memory.startsUnset(value.at.memory)
      ? `${expression} has not been set.`
      : `This work-group has not written ${expression} so far in this launch.`;
    return { at, said };
  }
  const [writer, site] = [record.events.item(event), record.events.site(event) as AccessSite];
  const found = stopOfWrite(record, event);
  if (found)
    return {
      at: found,
      said: `${whoIs(record, writer)} sets ${placeText(record, value.at, value.type.size)} on this line.`,
    };
  if (site.space === 'constant') return { at, said: `${expression} is a constant of the program.` };
  if (!site.within) return { at, said: `${expression} is an argument, which the job sets.` };
  return { at, said: `${whoIs(record, writer)} sets ${expression}, after the end of its record.` };
}

/** The places of a stop and of those before it, the latest first. */
export const keysUpTo = (record: RunRecord, { item, stop }: Position, most = stop + 1): number[] =>
  record
    .timeline(item)
    .stops.slice(Math.max(0, stop + 1 - most), stop + 1)
    .map(({ key }) => key)
    .reverse();

function toPlace(record: RunRecord, item: number, keys: readonly number[]): Moved {
  const timeline = record.timeline(item);
  const stop = timeline.findAny(keys) ?? 0;
  if (timeline.stops[stop]!.key === keys[0]) return { at: { item, stop } };
  return {
    at: { item, stop },
    said: `${whoIs(record, item)} does not get to that place. This is the last that both pass.`,
  };
}

/** The work-item's number in the group, if it is there. */
export function itemWith(record: RunRecord, id: readonly number[]): number | undefined {
  const isIt = (item: number) => record.idOf(item).every((own, axis) => own === (id[axis] ?? 0));
  return Array.from({ length: record.items }, (_, item) => item).find(isIt);
}

function toItem({ record, at, stop }: Moment, id: readonly number[]): Moved {
  const item = itemWith(record, id);
  if (item === undefined) return { at, needsRecording: true };
  const timeline = record.timeline(item);
  const same = timeline.find(stop.key, at.stop);
  if (same >= 0) return { at: { item, stop: same } };
  const mayGetThere =
    (timeline.ending === 'cut' || timeline.ending === 'halted') && item !== record.run.chosen;
  return mayGetThere || !timeline.stops.length
    ? { at, needsRecording: true }
    : toPlace(record, item, keysUpTo(record, at));
}

export function moved(moment: Moment, move: Move, breakpoints: readonly Breakpoint[]): Moved {
  const { record, at } = moment;
  const run = (back: boolean | undefined, isGoal: (stop: Arrival) => boolean) =>
    runTo(record, at, !!back, breakpoints, isGoal);
  const stack = stackOf(moment.stop).map(({ frame }) => frame);
  switch (move.kind) {
    case 'continue':
      return run(move.back, () => false);
    case 'into':
      return run(move.back, () => true);
    case 'over':
    case 'out': {
      const goals = stack.slice(stack.indexOf(moment.frame) + Number(move.kind === 'out'));
      return run(move.back, ({ frame }) => goals.includes(frame));
    }
    case 'line': {
      const line = lineIn(record.symbols, move.to);
      if (line === undefined) return { at, said: noCodeOn(move.to.line) };
      const isGoal = ({ site, faults }: Arrival) => site.line === line && !faults;
      const { stops } = record.timeline(at.item);
      if (stops.some((one, stop) => (move.back ? stop < at.stop : stop > at.stop) && isGoal(one)))
        return run(move.back, isGoal);
      const when = move.back ? 'before' : 'after';
      return {
        at,
        said: `${whoIs(record, at.item)} does not reach line ${move.to.line} ${when} this stop.`,
      };
    }
    case 'stop':
      return {
        at: { ...at, stop: Math.min(move.stop, record.timeline(at.item).stops.length - 1) },
      };
    case 'item':
      return toItem(moment, move.id);
    case 'mark':
      return toPlace(record, at.item, move.mark);
    case 'origin':
      return orProblem(
        () => toOrigin(moment, move.expression),
        (said) => ({ at, said }),
      );
  }
}
