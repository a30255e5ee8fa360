import { SHOWN, type Grid } from '../../shared/data/preview';
import { formatShape } from '../../shared/format';
import { volumeOf } from '../../shared/sizes';
import type { ClType, Lane } from '../../shared/types/model';
import { formatScalar, SCALARS } from '../../shared/types/scalars';
import type { Sample } from './codec';
import { choiceOf } from './columns';
import type { Reading } from './reading';
import { fieldsOf, namesOf, type Records } from './records';
import { plannedUses } from './targets';

/** A file in Fortran order is read whole for its first row, so a large one shows none. */
const MAX_SCATTERED_BYTES = 2 ** 25;

const textOf = ({ scalar, offset }: Lane, view: DataView, start: number) =>
  formatScalar(scalar, SCALARS[scalar].read(view, start + offset));

/** A record takes a row. Plain numbers keep the rows of their last axis. */
export function gridOf(records: Records): Grid {
  const { shape, lanes, size } = records;
  const { fields } = fieldsOf(records);
  const named = !!namesOf(records);
  const perRow = !named && shape.length > 1 ? shape.at(-1)! : 1;
  const items = Math.min(perRow, SHOWN.columns);
  const shown = fields.slice(0, SHOWN.columns);
  const slow = records.scattered && volumeOf(shape) * size > MAX_SCATTERED_BYTES;
  const length = slow ? 0 : Math.min(SHOWN.rows, volumeOf(shape) / perRow || 0);
  const view = new DataView(new ArrayBuffer(items * size));
  const rows = Array.from({ length }, (_, at) => {
    records.read(view, at * perRow);
    const cells = named
      ? shown.map((field) => ('scalar' in field ? textOf(field, view, 0) : `(${field.dtype})`))
      : Array.from({ length: items }, (_, i) => textOf(lanes[0]!, view, i * size));
    return { at, cells };
  });
  const titles = named ? shown.map(({ name }) => name) : Array<string>(items).fill('');
  return { titles, width: named ? fields.length : perRow, rows };
}

export function sampleRecords(
  records: Records,
  reading: Reading & { readonly buffer: string },
  type?: ClType,
): Sample {
  const { file, shape, lanes } = records;
  const grid = gridOf(records);
  const count = formatShape(shape) || 1;
  if (!namesOf(records)) return { grid, holds: `${count} of ${lanes[0]!.scalar}` };
  const { fields, numeric } = fieldsOf(records);
  const table = { file, width: fields.length, names: fields.map(({ name }) => name), numeric };
  const types = [...new Set(lanes.map(({ scalar }) => scalar))].join(', ');
  return {
    grid,
    holds: `${count} records of ${types}`,
    uses: plannedUses(table, reading, type),
    choices: grid.titles.map((_, column) => choiceOf(table, column)),
  };
}
