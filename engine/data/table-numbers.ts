import type { ScalarValue } from '../../shared/types/scalars';

export type DecimalMark = '.' | ',';

const WORDS = new Map([
  ['nan', NaN],
  ['-nan', NaN],
  ['inf', Infinity],
  ['-inf', -Infinity],
  ['infinity', Infinity],
  ['-infinity', -Infinity],
  ['nan(ind)', NaN],
  ['-nan(ind)', NaN],
  ['true', 1],
  ['false', 0],
]);

const PLAIN = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
/** Fortran's exponents: `1.0D+00`, and `1.0-100`, whose three digits leave no room for the letter. */
const FORTRAN = /(?<=[\d.])[dq](?=[-+]?\d+$)|(?=[-+]\d{3}$)(?<=\.\d+)/i;
const HEX = /^0x[\da-f]+$/i;
const GROUPED = {
  '.': /^[-+]?[1-9]\d{0,2}(?:[,\s'’]\d{3})+(?:\.\d*)?$/,
  ',': /^[-+]?[1-9]\d{0,2}(?:[.\s'’]\d{3})+(?:,\d*)?$/,
};

/** A cell in JavaScript's spelling, or nothing if it is no number under that mark. */
function respell(cell: string, mark: DecimalMark): string | undefined {
  if (mark === '.' && PLAIN.test(cell)) return cell;
  let text = cell.replaceAll('−', '-');
  if (GROUPED[mark].test(text)) text = text.replace(mark === '.' ? /[^-\d.]/g : /[^-\d,]/g, '');
  else if (mark === ',' && text.includes('.')) return undefined;
  if (mark === ',') text = text.replace(',', '.');
  if (PLAIN.test(text) || HEX.test(text)) return text;
  text = text.replace(FORTRAN, 'e');
  return PLAIN.test(text) ? text : undefined;
}

/** Every digit of a whole number that a double can't hold, also from `1.8e19` or `12.0`. */
function exactly(text: string, near: number): ScalarValue {
  if (HEX.test(text)) return BigInt(text);
  const [, whole, fraction = '', exponent = '0'] = /^(.*?)(?:\.(\d*))?(?:e(.*))?$/i.exec(text)!;
  const [digits, shift] = [BigInt(whole + fraction), Number(exponent) - fraction.length];
  const scale = 10n ** BigInt(Math.abs(shift));
  if (shift >= 0) return digits * scale;
  return digits % scale ? near : digits / scale;
}

/** `undefined` if the cell is no number. With `whole`, large integers come as bigints. */
export function parseCell(cell: string, mark: DecimalMark, whole = false): ScalarValue | undefined {
  const text = respell(cell, mark);
  if (text === undefined) return WORDS.get(cell.toLowerCase().replace(/^\+/, ''));
  const value = Number(text);
  if (!Number.isFinite(value)) return undefined;
  return whole && Math.abs(value) > Number.MAX_SAFE_INTEGER ? exactly(text, value) : value;
}

export const isNumeric = (cell: string): boolean =>
  (parseCell(cell, '.') ?? parseCell(cell, ',')) !== undefined;

/** The only mark under which the cell is a number. `1,5` tells; `7` and `1,234` don't. */
export function markShownBy(cell: string): DecimalMark | undefined {
  const [point, comma] = [respell(cell, '.'), respell(cell, ',')];
  return point && comma ? undefined : point ? '.' : comma ? ',' : undefined;
}

/** Whether the cell is one number under one mark, and another under the other. */
export const isAmbiguous = (cell: string): boolean => /^[-+−]?[1-9]\d{0,2}[.,]\d{3}$/.test(cell);
