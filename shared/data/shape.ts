import { volumeOf } from '../sizes';
import { builtinType } from '../types/builtin';
import { lanesOf } from '../types/lanes';
import type { ClType } from '../types/model';
import type { DataDescription } from './model';

/** The file's shape in elements of the buffer's type, if it holds a whole number of them. */
export function shapeIn(file: DataDescription, element: ClType): readonly number[] | undefined {
  const whole = (count: number) => (Number.isInteger(count) && count > 0 ? [count] : undefined);
  if (file.refusal) return undefined;
  if (!file.shape) return whole(file.bytes / element.size);
  const stored = builtinType(file.type ?? '');
  const lanes = lanesOf(element).length;
  if (!stored || file.format === 'png') return file.shape;
  const scalars = [...file.shape, ...(stored.kind === 'vector' ? [stored.width] : [])];
  if (lanes === 1) return scalars.length ? scalars : [1];
  // A row may have more than an element takes: other columns, or a 3-vector's padding.
  const wider = file.columns ? scalars.at(-1)! > lanes : lanes === 3 && scalars.at(-1) === 4;
  if (scalars.length > 1 && (scalars.at(-1) === lanes || wider)) return scalars.slice(0, -1);
  return whole(volumeOf(scalars) / lanes);
}
