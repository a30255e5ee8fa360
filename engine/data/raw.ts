import { formatCount, plural } from '../../shared/format';
import { fail } from '../../shared/problem';
import { SCALARS } from '../../shared/types/scalars';
import type { Codec } from './codec';
import { describeBuffer } from './fit';
import { doubtRaw, sizeFixes } from './raw-advice';
import { dataBytes, packed, padded, rawRecords, single } from './raw-records';
import { readRecords } from './records';
import { gridOf } from './records-sample';

/** The device's own bytes, the same scalars with no padding between them, or numbers of a `stored` type. */
export const raw: Codec = {
  describe(file, reading) {
    if (!reading) return {};
    const [bytes, type] = [dataBytes(file, reading), reading.stored];
    if (!type) return { bytes };
    return { bytes, type, shape: [Math.floor(bytes / SCALARS[type].size)] };
  },

  sample(file, reading, type) {
    const { stored } = reading;
    const item = stored ? single(stored) : type ? padded(type) : single('uchar');
    // Whether the elements have their padding shows only from the buffer's length.
    if (type && !stored && packed(type).size < type.size) return {};
    const records = rawRecords(file, item, reading);
    const over = dataBytes(file, reading) % item.size;
    const holds = `${formatCount(records.shape[0]!)} of ${stored ?? type?.name ?? 'uchar'}`;
    return { grid: gridOf(records), holds: holds + (over ? `, and ${plural(over, 'byte')}` : '') };
  },

  read(file, buffer, reading) {
    const { skip = 0, footer = 0, stored } = reading;
    const { type, shape, length } = buffer;
    const bytes = dataBytes(file, reading);
    const tight = packed(type);
    const each = stored ? SCALARS[stored].size * tight.lanes.length : type.size;
    if (bytes === length * each || (!stored && bytes === length * tight.size)) {
      const item = stored ? single(stored) : bytes === length * each ? padded(type) : tight;
      doubtRaw(file, item, buffer, reading);
      const records = rawRecords(file, item, reading);
      if (!stored && item !== tight) return ({ view, first }) => records.read(view, first);
      const inOrder = { ...reading, onColumns: undefined };
      return readRecords(stored ? records : { ...records, shape }, buffer, inOrder);
    }
    const elements = bytes % each ? '' : ` (${formatCount(bytes / each)} of ${type.name})`;
    const other = stored
      ? ` as ${stored}`
      : tight.size === type.size
        ? ''
        : `, or ${formatCount(length * tight.size)} without padding`;
    return fail(
      'input',
      `${file.name} holds ${plural(bytes, 'byte')}${skip + footer ? ` after the ${skip + footer} skipped` : ''}${elements}, ` +
        `but ${describeBuffer(buffer)}, which takes ${plural(length * each, 'byte')}${other}.`,
      { fixes: sizeFixes(file, buffer, reading) },
    );
  },

  write({ chunks }, write) {
    for (const { view } of chunks()) write(view);
  },
};
