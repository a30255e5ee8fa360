import { formatCount, formatShape, plural } from '../../shared/format';
import { fail, type Fix } from '../../shared/problem';
import { volumeOf } from '../../shared/sizes';
import type { ClType } from '../../shared/types/model';

/** What a file is read into or written from. */
export interface DataBuffer {
  readonly name: string;
  readonly type: ClType;
  readonly shape: readonly number[];
  /** In elements. */
  readonly length: number;
}

export const describeBuffer = ({ name, shape, type }: DataBuffer): string =>
  `buffer ${name} is ${formatShape(shape)} of ${type.name}`;

/** The number of cells before each boundary between axes. */
const cutsOf = (shape: readonly number[]): number[] =>
  shape.map((_, axis) => volumeOf(shape.slice(0, axis + 1))).filter((cut) => cut > 1);

/** Whether one shape is the other with neighbouring axes merged. 3 × 4 suits 12, but not 4 × 3. */
function shapesAgree(a: readonly number[], b: readonly number[]): boolean {
  const within = (few: number[], many: number[]) => few.every((cut) => many.includes(cut));
  const [cutsA, cutsB] = [cutsOf(a), cutsOf(b)];
  return volumeOf(a) === volumeOf(b) && (within(cutsA, cutsB) || within(cutsB, cutsA));
}

export interface FileShape {
  /** `x.npy holds 3 × 4 of float` */
  readonly text: string;
  /** In scalars. */
  readonly shape: readonly number[];
  readonly hints?: readonly string[];
  readonly fixes?: readonly Fix[];
  /** A sentence on what may have caused a misfit. */
  readonly cause?: string;
}

/** Whether a file's scalars fill the buffer, `lanes` an element. */
export const fits = (shape: readonly number[], buffer: DataBuffer, lanes: number): boolean =>
  shapesAgree(shape, [...buffer.shape, lanes]);

/** Refuses a file that would be cut short, padded out or read across its rows. */
export function checkShape(
  { text, shape, hints, fixes, cause }: FileShape,
  buffer: DataBuffer,
  lanes: number,
): void {
  if (fits(shape, buffer, lanes)) return;
  const [has, needs] = [volumeOf(shape), buffer.length * lanes];
  const turned =
    fits([...shape].reverse(), buffer, lanes) ||
    fits([shape[1] ?? 1, shape[0]!, ...shape.slice(2)], buffer, lanes);
  const reason =
    has === needs
      ? `The counts agree, but the rows do not.${turned ? ' Is it transposed?' : ''}`
      : `That is ${plural(has, 'number')} for ${formatCount(needs)}.`;
  const message = `${text}, but ${describeBuffer(buffer)}. ${reason}${cause ? ` ${cause}` : ''}`;
  fail('input', message, { hints, fixes, manual: 'data.md#what-fits' });
}

/** The shape of a buffer that a file's scalars would fill, `lanes` an element. */
export function shapeToHold(shape: readonly number[], lanes: number): number[] | undefined {
  const axes = shape.filter((size) => size !== 1);
  if (lanes === 1) return shape.length === 2 && axes.length < 2 ? [volumeOf(shape)] : [...shape];
  if (axes.length > 1) return axes.at(-1) === lanes ? axes.slice(0, -1) : undefined;
  return volumeOf(axes) % lanes ? undefined : [volumeOf(axes) / lanes];
}
