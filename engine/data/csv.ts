import { lanesOf } from '../../shared/types/lanes';
import { formatScalar, SCALARS } from '../../shared/types/scalars';
import type { Codec, Contents } from './codec';
import type { Write } from './files';
import { describeTable, readTable } from './table-reader';
import { sampleTable } from './table-sample';

/** Scalars keep their rows. A vector or a struct takes a row, below a header of its fields. */
function writeTable({ type, shape, chunks }: Contents, write: Write, separator: string): void {
  const lanes = lanesOf(type);
  const perRow = type.kind === 'scalar' && shape.length > 1 ? shape.at(-1)! : 1;
  if (type.kind !== 'scalar') write(`${lanes.map(({ name }) => name).join(separator)}\n`);
  for (const { first, count, view } of chunks()) {
    let text = '';
    for (let i = 0; i < count; i++) {
      const cells = lanes.map(({ scalar, offset }) =>
        formatScalar(scalar, SCALARS[scalar].read(view, i * type.size + offset)),
      );
      text += cells.join(separator) + ((first + i + 1) % perRow ? separator : '\n');
    }
    write(text);
  }
}

const tableCodec = (separator: string): Codec => ({
  describe: describeTable,
  sample: sampleTable,
  read: readTable,
  write: (contents, write) => writeTable(contents, write, separator),
});

export const csv = tableCodec(',');
export const tsv = tableCodec('\t');
