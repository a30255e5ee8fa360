import { baseName } from '../paths';
import { fail } from '../problem';
import { volumeOf } from '../sizes';
import { builtinType } from '../types/builtin';
import { lanesOf } from '../types/lanes';
import type { ClType } from '../types/model';
import { isTable } from './formats';
import type { DataDescription } from './model';

/** The file's shape in elements of the buffer's type, if it holds a whole number of them. */
export function shapeIn(file: DataDescription, element: ClType): readonly number[] | undefined {
  const whole = (count: number) => (Number.isInteger(count) && count > 0 ? [count] : undefined);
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

/** Of records, only the `count` fields that a job has chosen count. */
export function withChosenFields(found: DataDescription, count = 0): DataDescription {
  if (!count || isTable(found.format) || !found.columns) return found;
  return { ...found, type: 'float', shape: [...found.shape!, ...(count > 1 ? [count] : [])] };
}

/** The shape of a buffer that leaves it to its file. `chosen` counts the job's "columns". */
export function shapeFromFile(found: DataDescription, name: string, type: string, chosen?: number) {
  const file = baseName(found.path);
  const element = builtinType(type);
  // Only a compiler knows the source's own types. One is taken for a row, a record or a number.
  const shape = element
    ? shapeIn(withChosenFields(found, chosen), element)
    : isTable(found.format)
      ? found.shape!.slice(0, 1)
      : found.format === 'raw'
        ? undefined
        : found.shape;
  if (shape?.includes(0))
    fail('input', `${file} gives ${name} no elements, and a buffer can't be empty.`);
  const cause = element
    ? `it holds no whole number of ${type}`
    : `the size of ${type} is known only after a build`;
  return shape ?? fail('input', `${file} can't give ${name} its shape: ${cause}. Give "shape".`);
}
