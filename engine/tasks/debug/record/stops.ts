import type { Breakpoint, Stop } from '../../../../shared/debug/model';
import { LIMITS } from '../../../../shared/limits';
import { fail } from '../../../../shared/problem';
import type { Value } from '../expression/value';
import { Moment, stackOf } from './moment';
import { breakTest } from './moves';
import type { RunRecord } from './record';
import { jobValue, lackOf } from './text';

/** Each arrival of the chosen work-item at a breakpoint. */
export function stopsAt(record: RunRecord, breakpoint: Breakpoint): number[] {
  const breaks = breakTest(record, record.run.chosen, [breakpoint]);
  return record.timeline(record.run.chosen).stops.flatMap((arrival, stop) => {
    const found = breaks(arrival, stop);
    if (typeof found === 'string') fail('input', found, record.symbols.lines[arrival.site.line]);
    return found ? stop : [];
  });
}

/** Describes as many of the chosen work-item's stops as the limits allow. */
export function listStops(
  record: RunRecord,
  found: readonly number[],
  watches: readonly string[],
): Stop[] {
  const { chosen: item } = record.run;
  const stops: Stop[] = [];
  let numbers = 0;
  for (const stop of found.slice(0, LIMITS.debugStops)) {
    if (numbers > LIMITS.debugValues) break;
    const moment = new Moment(record, { item, stop });
    const unset = moment.names.filter((name) => lackOf(moment, moment.variable(name)!));
    const written = (name: string, value: Value) => {
      numbers += Math.ceil(value.type.size / 4);
      return [name, unset.includes(name) ? null : jobValue(moment, value)] as const;
    };
    const stack = stackOf(moment.stop);
    stops.push({
      ...moment.line,
      item: record.idOf(item),
      stack: stack.map(({ frame }) => frame.name),
      calls: stack.slice(1).map(({ site }) => record.symbols.lines[site.line]!),
      variables: Object.fromEntries(
        moment.names.map((name) => written(name, moment.variable(name)!)),
      ),
      unset,
      ...(watches.length > 0 && {
        watches: Object.fromEntries(watches.map((text) => written(text, moment.evaluate(text)))),
      }),
    });
  }
  return stops;
}
