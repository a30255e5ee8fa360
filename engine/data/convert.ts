import type { ScalarName } from '../../shared/types/model';
import { SCALARS, type ScalarValue } from '../../shared/types/scalars';

/** Writes a value, and gives false if the type has no such value. */
export type ScalarWriter = (view: DataView, offset: number, value: ScalarValue) => boolean;

/** With `round`, a floating-point type takes its nearest value, short of overflowing. */
export function scalarWriterFor(scalar: ScalarName, round: boolean): ScalarWriter {
  const { read, write, range } = SCALARS[scalar];
  if (range) {
    const [least, most] = range;
    return (view, offset, value) => {
      const whole = typeof value === 'bigint' || Number.isInteger(value);
      if (!whole || value < least || value > most) return false;
      write(view, offset, value);
      return true;
    };
  }
  return (view, offset, value) => {
    write(view, offset, value);
    const kept = read(view, offset);
    // Unlike ===, these compare a bigint with a number exactly.
    return !(kept < value || kept > value) || (round && Number.isFinite(kept));
  };
}

/** Why a store gave false, to follow "which". */
export function lossOf(scalar: ScalarName, value: ScalarValue): string {
  const { range } = SCALARS[scalar];
  if (range) {
    const whole = typeof value === 'bigint' || Number.isInteger(value);
    return whole
      ? `is outside the range of ${scalar}, ${range[0]} to ${range[1]}`
      : `is not a whole number, as ${scalar} needs`;
  }
  return scalarWriterFor(scalar, true)(new DataView(new ArrayBuffer(8)), 0, value)
    ? `${scalar} can't hold exactly. Add "round": true to take the nearest`
    : `is too large for ${scalar}`;
}
