import type { FileOptions } from '../../shared/job/schema';
import { lanesOf } from '../../shared/types/lanes';
import type { ClType, Lane } from '../../shared/types/model';
import { SCALARS } from '../../shared/types/scalars';
import { toLittleEndian } from './byte-order';
import type { InputFile } from './files';
import type { Records } from './records';

/** The scalars of one item of a raw file, and its size in bytes. */
export type Item = Pick<Records, 'lanes' | 'size'>;

export const dataBytes = ({ size }: InputFile, { skip = 0, footer = 0 }: FileOptions): number =>
  Math.max(0, size - skip - footer);

/** As the device holds it. */
export const padded = (type: ClType): Item => ({ lanes: lanesOf(type), size: type.size });

export function packed(type: ClType): Item {
  let size = 0;
  const lanes = lanesOf(type).map((lane) => {
    const offset = size;
    size += SCALARS[lane.scalar].size;
    return { ...lane, offset };
  });
  return { lanes, size };
}

export const single = (scalar: Lane['scalar']): Item => ({
  lanes: [{ name: '', offset: 0, scalar }],
  size: SCALARS[scalar].size,
});

/** As many whole items as the file has. */
export function rawRecords(file: InputFile, item: Item, options: FileOptions): Records {
  const { skip = 0, byteOrder } = options;
  const { size } = item;
  const lanes = item.lanes.map((lane) => ({ ...lane, bigEndian: byteOrder === 'big' }));
  return {
    ...item,
    file: file.name,
    shape: [Math.floor(dataBytes(file, options) / size)],
    read: (target, first) =>
      toLittleEndian(file.read(target, skip + first * size), { lanes, size }),
  };
}
