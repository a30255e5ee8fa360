import type { Breakpoint } from '../../../../shared/debug/model';
import type {
  BreakpointState,
  DebugView,
  GroupCell,
  Row,
  ViewQuery,
} from '../../../../shared/debug/view';
import { plural } from '../../../../shared/format';
import { loaded } from '../expression/value';
import { lineIn, type AccessSite, type TypeOf } from '../symbols';
import { inlineValues } from './inline';
import { Moment, stackOf } from './moment';
import { keysUpTo, moved, noCodeOn } from './moves';
import type { RunRecord } from './record';
import { orProblem, rowOf } from './rows';
import { placeText, valueText } from './text';

const KEYS_IN_A_MARK = 256;

/** The same place in every work-item of the group. */
function acrossGroup(now: Moment, depth: number, expression: string): DebugView['group'] {
  const { record, at } = now;
  const problem = expression
    ? orProblem(
        () => void now.evaluate(expression),
        (said): string | undefined => said,
      )
    : undefined;
  const { stops } = record.timeline(at.item);
  const { key } =
    now.stop.faults && stops[at.stop - 1]!.frame === now.stop.frame
      ? stops[at.stop - 1]!
      : now.stop;
  const cells = Array.from({ length: record.items }, (_, item): GroupCell => {
    const [id, timeline] = [record.idOf(item), record.timeline(item)];
    const stop = timeline.find(key, at.stop);
    if (stop < 0) return { id, state: timeline.ending === 'finished' ? 'elsewhere' : 'cut' };
    const there = new Moment(record, { item, stop }, depth);
    if (!expression || problem) return { id, state: 'here' };
    const describe = (): GroupCell => {
      const value = loaded(there.evaluate(expression), there);
      const [lane] =
        'lanes' in value
          ? value.lanes
          : 'to' in value && typeof value.to === 'object'
            ? [value.to.offset]
            : [];
      const number =
        typeof lane === 'number' || typeof lane === 'bigint' ? Number(lane) : undefined;
      return { id, state: 'here', text: valueText(there, value), number };
    };
    return orProblem(describe, (text) => ({ id, state: 'here', text }));
  });
  return { cells, problem };
}

function faultText({ record, stop }: Moment): string {
  const { verb } = record.events.site(stop.event) as AccessSite;
  const location = record.locationOf(stop.event);
  const size = location && record.sizeOf(location.memory);
  if (!size) return `This line ${verb} through a null pointer, or outside its memory.`;
  const { name, type } = record.symbols.variables[Math.abs(location.memory)]!;
  if (location.memory > 0)
    return `This line ${verb} outside the bounds of ${name}, which is ${type.name}.`;
  const element = (type as TypeOf<'pointer'>).target.size || 1;
  const extent = `${name} has ${plural(Math.floor(size / element), 'element')}`;
  const isOutside = location.offset < 0 || location.offset >= size;
  const place = placeText(record, location, element);
  return isOutside
    ? `This line ${verb} ${place}, but ${extent}.`
    : `This line ${verb} out of bounds, or unaligned, at ${place}.`;
}

function stateOf(record: RunRecord, item: number, breakpoint: Breakpoint): BreakpointState {
  const line = lineIn(record.symbols, breakpoint);
  const { lines } = record.symbols.kernels[record.run.launch.kernel]!;
  if (line === undefined || !lines.includes(line)) return { problem: noCodeOn(breakpoint.line) };
  const arrivals = record.timeline(item).arrivalsAt(line);
  return { arrivals, problem: arrivals ? undefined : 'This work-item does not reach this line.' };
}

/** The variables, marked where the last line of the same call changed them. */
function variablesOf(now: Moment, open: ViewQuery['open']): Row[] {
  const { record, at, frame } = now;
  const { stops } = record.timeline(at.item);
  let stop = at.stop - 1;
  while (stop >= 0 && stops[stop]!.frame !== frame && stops[stop]!.frame !== frame.caller) stop--;
  const before = stops[stop]?.frame === frame ? new Moment(record, { ...at, stop }) : undefined;
  return now.names.map((name) => {
    const row = rowOf(now, name, open);
    return { ...row, changed: !!before && !row.lacking && rowOf(before, name).text !== row.text };
  });
}

/** Makes a move, and gives all that the window shows of the place that it leads to. */
export function viewOf(record: RunRecord, query: ViewQuery): DebugView {
  const { move, breakpoints, watches, open, across } = query;
  const result = move
    ? moved(new Moment(record, query.at, query.frame), move, breakpoints)
    : { at: query.at };
  const { at } = result;
  const frame = at === query.at ? query.frame : 0;
  const now = new Moment(record, at, frame);
  return {
    ...result,
    frame,
    id: record.idOf(at.item),
    stops: record.timeline(at.item).stops.length,
    mark: keysUpTo(record, at, KEYS_IN_A_MARK),
    fault: now.stop.faults ? faultText(now) : undefined,
    frames: stackOf(now.stop).map(({ frame, site }) => ({
      name: frame.name,
      ...record.symbols.lines[site.line]!,
    })),
    lines: now.frame.lines,
    variables: variablesOf(now, open),
    watches: watches.map((expression) => rowOf(now, expression, open)),
    inline: inlineValues(now),
    breakpoints: breakpoints.map((breakpoint) => stateOf(record, at.item, breakpoint)),
    group: across === undefined ? undefined : acrossGroup(now, frame, across),
  };
}
