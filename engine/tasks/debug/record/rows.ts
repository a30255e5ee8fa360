import { PARTS_SHOWN, type Row, type ViewQuery } from '../../../../shared/debug/view';
import { messageOf, ProblemError } from '../../../../shared/problem';
import { isLack, loaded, type Value } from '../expression/value';
import type { Moment } from './moment';
import { countOf, lackOf, partOf, valueText } from './text';

/** Gives the reason in place of the result, where an expression is at fault. */
export function orProblem<Result>(
  action: () => Result,
  instead: (problem: string) => Result,
): Result {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    return instead(messageOf(error));
  }
}

/** A pointer's parts are the elements from there to the end of its memory. */
function partsIn(moment: Moment, value: Value): number {
  if (!('to' in value)) return countOf(value.type);
  const { to } = value;
  const { size } = moment.evaluator.element(value, 0).type;
  if (isLack(to) || typeof to === 'bigint' || !size || to.offset < 0) return 0;
  return Math.max(0, Math.floor((moment.record.sizeOf(to.memory) - to.offset) / size));
}

export function rowOf(
  moment: Moment,
  expression: string,
  open: ViewQuery['open'] = {},
  name = expression,
): Row {
  function describe(): Row {
    moment.doubt = undefined;
    const given = moment.evaluate(expression);
    const value = loaded(given, moment);
    const count = partsIn(moment, value);
    let text = valueText(moment, value);
    if ('to' in value && count)
      text += ` → ${valueText(moment, moment.evaluator.element(value, 0))}`;
    const row = {
      ...{ name, expression, text, count },
      type: value.type.name,
      lacking: lackOf(moment, value) ? ('unset' as const) : undefined,
      doubt: moment.doubt,
      stored: 'at' in given && value.type.size > 0,
    };
    if (!count || !Object.hasOwn(open, expression)) return row;
    const first = open[expression]! < count ? open[expression]! : 0;
    const whole = /^[\w$.[\]]+$/.test(expression) ? expression : `(${expression})`;
    const parts = Array.from({ length: Math.min(PARTS_SHOWN, count - first) }, (_, i) => {
      const path = 'to' in value ? `[${first + i}]` : partOf(value.type, first + i).name;
      return rowOf(moment, whole + path, open, path.replace(/^\./, ''));
    });
    return { ...row, parts };
  }
  return orProblem(describe, (text) => ({ name, expression, text, lacking: 'error' }));
}
