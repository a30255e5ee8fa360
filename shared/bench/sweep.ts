import { evaluate, scopeOf } from '../expression/compile';
import { fail } from '../problem';
import { quote } from '../text/quote';
import { MAX_SWEEP_POINTS } from './model';

export const SWEEP_FORMS = '32, 64, 128 or FROM:TO:STEP or FROM:TO:xFACTOR';

const refuseLength = () => fail('input', `A sweep has at most ${MAX_SWEEP_POINTS} values.`);

function numberOf(text: string): number {
  if (/^\s*0\d/.test(text))
    fail('input', 'Commas part the values of a sweep, so write 1024 and not 1,024.');
  const value = text.trim() ? evaluate(text, scopeOf({})) : NaN;
  if (Number.isFinite(value)) return value;
  return fail('input', `${quote(text.trim())} is not a number. Write a sweep as ${SWEEP_FORMS}.`);
}

function rangeOf(text: string): number[] {
  const [first = '', last, by = '1', ...extra] = text.split(':');
  if (last === undefined) return [numberOf(first)];
  if (extra.length) fail('input', `Write a sweep as ${SWEEP_FORMS}.`);
  const factor = /^\s*[x\u00d7*](.*)/.exec(by)?.[1];
  const [from, to, step] = [numberOf(first), numberOf(last), numberOf(factor ?? by)];
  const steps = factor ? Math.log(to / from) / Math.log(step) : (to - from) / step;
  if (!(steps >= 0 && steps < Infinity) || (factor && step <= 0))
    fail('input', `${quote(text.trim())} never gets from ${from} to ${to}.`);
  // 0.1 to 0.3 by 0.1 is a hair under two steps.
  const length = Math.floor(steps + 1e-9) + 1;
  if (length > MAX_SWEEP_POINTS) refuseLength();
  return Array.from({ length }, (_, i) => {
    const value = factor ? from * step ** i : from + step * i;
    return Number.isInteger(value) ? value : Number(value.toPrecision(12));
  });
}

/** Reads values and ranges between commas: `1, 2:8:2, 2**10:2**20:x4`. Each is given once. */
export function parseSweepValues(text: string): number[] {
  const values = [...new Set(text.split(',').flatMap(rangeOf))];
  return values.length > MAX_SWEEP_POINTS ? refuseLength() : values;
}

/** A range to start from, around a param's present value. */
export function suggestSweep(value: number): string {
  if (!(value > 0)) return `${value}:${value + 4}`;
  const divisor = Number.isInteger(value) ? [4, 2, 1].find((d) => value % d === 0)! : 4;
  return `${value / divisor}:${(value / divisor) * 16}:x2`;
}
