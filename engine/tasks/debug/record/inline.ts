import type { DebugView } from '../../../../shared/debug/view';
import { isNumeric } from '../expression/value';
import { CELL_BYTES, countBefore } from './accesses';
import { Moment } from './moment';
import { placeText, valueText } from './text';

const VALUES_ON_A_LINE = 6;
/** How many events are looked through at each end of a line's run. Its own writes are there. */
const EVENTS_AT_AN_END = 256;

/** What the line of one stop wrote, as it was at the next stop of the same call. */
function written(now: Moment, stop: number, next: number): string[] {
  const { record, at, frame } = now;
  const { events } = record;
  const { stops } = record.timeline(at.item);
  const own = events.of(at.item);
  const [from, to] = [stop, next].map((one) => countBefore(own, stops[one]!.event)) as [
    number,
    number,
  ];
  const middle = Math.min(to, from + EVENTS_AT_AN_END);
  const then = new Moment(record, { ...at, stop: next });
  const texts = new Map<string, string>();
  let previous = -1;
  for (const event of [
    ...own.subarray(from, middle),
    ...own.subarray(Math.max(middle, to - EVENTS_AT_AN_END), to),
  ]) {
    const site = events.site(event);
    const goesOn =
      previous >= 0 &&
      events.site(previous) === site &&
      events.offset(event) === events.offset(previous) + CELL_BYTES;
    previous = event;
    if (site.kind !== 'write' || site.within !== frame.name || !site.type || goesOn) continue;
    const location = record.locationOf(event);
    if (!location) continue;
    const text = valueText(then, { type: site.type, at: location });
    texts.set(placeText(record, location, site.type.size), text);
  }
  return [...texts].map(([place, text]) => `${place} = ${text}`);
}

/** What the current line's numbers are now, and what each line on the way to it set. */
export function inlineValues(now: Moment): DebugView['inline'] {
  const { record, at, frame, site } = now;
  const { stops } = record.timeline(at.item);
  const current = site.uses.flatMap((name) => {
    const value = now.variable(name);
    return value && isNumeric(value.type) ? `${name}: ${valueText(now, value)}` : [];
  });
  const found = [{ ...now.line, values: current }];
  // Going back, a line further down belongs to an earlier pass of a loop.
  let next: number | undefined;
  for (let stop = at.stop; stop >= 0 && stops[stop]!.frame !== frame.caller; stop--) {
    if (stops[stop]!.frame !== frame) continue;
    const line = record.symbols.lines[stops[stop]!.site.line]!;
    if (next !== undefined && line.file === now.line.file && line.line < found.at(-1)!.line)
      found.push({ ...line, values: written(now, stop, next) });
    next = stop;
  }
  return found
    .filter(({ values }) => values.length)
    .map(({ values, ...line }) => ({
      ...line,
      text: values.slice(0, VALUES_ON_A_LINE).join(', '),
    }));
}
