import { formatCount, plural } from '../../shared/format';
import { fail } from '../../shared/problem';
import { lanesOf } from '../../shared/types/lanes';
import { SCALARS } from '../../shared/types/scalars';
import type { Codec } from './codec';
import { describeBuffer } from './fit';
import { readRecords } from './records';

/** The device's own bytes, or the same scalars with no padding between them. */
export const raw: Codec = {
  describe: () => ({}),

  read(file, buffer, reading) {
    const { skip = 0 } = reading;
    const { type, shape, length } = buffer;
    const bytes = Math.max(0, file.size - skip);
    const reader = (size: number) => (target: DataView, first: number) =>
      void file.read(target, skip + first * size);
    if (bytes === length * type.size) return ({ view, first }) => reader(type.size)(view, first);

    let size = 0;
    const lanes = lanesOf(type).map((lane) => {
      const offset = size;
      size += SCALARS[lane.scalar].size;
      return { ...lane, offset };
    });
    if (bytes === length * size) {
      return readRecords(
        { file: file.name, shape, lanes, size, read: reader(size) },
        buffer,
        reading,
      );
    }
    const elements =
      bytes % type.size ? '' : ` (${formatCount(bytes / type.size)} of ${type.name})`;
    const packed = size === type.size ? '' : `, or ${formatCount(length * size)} without padding`;
    return fail(
      'input',
      `${file.name} holds ${plural(bytes, 'byte')}${skip ? ` after the ${skip} skipped` : ''}${elements}, ` +
        `but ${describeBuffer(buffer)}, which takes ${plural(length * type.size, 'byte')}${packed}.`,
    );
  },

  write({ chunks }, write) {
    for (const { view } of chunks()) write(view);
  },
};
