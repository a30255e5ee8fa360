import { formatCount, formatShape } from '../../shared/format';
import { fail } from '../../shared/problem';
import { volumeOf } from '../../shared/sizes';
import { quote } from '../../shared/text/quote';
import { BUILTIN_TYPES } from '../../shared/types/builtin';
import type { Lane } from '../../shared/types/model';
import { formatScalar, SCALARS } from '../../shared/types/scalars';
import type { Producer } from './chunks';
import type { Summary } from './codec';
import { lossOf, scalarWriterFor } from './convert';
import { listNames } from './column-names';
import { askWhichColumn, chooseColumns } from './columns';
import { checkShape, describeBuffer, shapeToHold, type DataBuffer } from './fit';
import type { OtherField } from './npy-header';
import { optionFix, resizeFixes, type Reading } from './reading';
import { targetsInOrder, targetsOf, usesOf, type Targets } from './targets';

/** A binary file's items: an array of scalars or of records. */
export interface Records {
  readonly file: string;
  readonly shape: readonly number[];
  /** The scalars of one item, and its size in bytes. */
  readonly lanes: readonly Lane[];
  readonly size: number;
  readonly otherFields?: readonly OtherField[];
  /** To read any of them, all are read. */
  readonly scattered?: boolean;
  /** Fills `target` with whole items from `first` on, row-major and little-endian. */
  read(target: DataView, first: number): void;
}

export const namesOf = ({ lanes }: Records) =>
  lanes[0]!.name ? lanes.map(({ name }) => name) : undefined;

/** Every field in the file's order, and the indices of those that hold numbers. */
export function fieldsOf({ lanes, otherFields = [] }: Records) {
  const fields: (Lane | OtherField)[] = [...lanes];
  for (const other of otherFields) fields.splice(other.column, 0, other);
  return { fields, numeric: fields.flatMap((field, i) => ('scalar' in field ? i : [])) };
}

export function summarize(records: Records): Summary {
  const { lanes } = records;
  const { scalar } = lanes[0]!;
  const [shape, columns] = [records.shape.length ? records.shape : [1], namesOf(records)];
  if (!columns) return { type: scalar, shape };
  const uniform = lanes.every((lane) => lane.scalar === scalar);
  const type = uniform
    ? BUILTIN_TYPES.get(scalar + (lanes.length > 1 ? lanes.length : ''))
    : undefined;
  const columnNumbers = fieldsOf(records).numeric.map((column) => column + 1);
  return { type: type?.name, shape, columns, columnNumbers };
}

function describeRecords(records: Records): string {
  const { file, shape, lanes } = records;
  const fields = lanes.map(({ scalar, name }) => `${scalar} ${name}`);
  const item = namesOf(records) ? `{ ${listNames(fields)} }` : lanes[0]!.scalar;
  return `${file} holds ${formatShape(shape) || 1} of ${item}`;
}

/** Whether the file's bytes are the device's already. */
function sameLayout({ lanes, size }: Records, targets: Targets, elementSize: number): boolean {
  const [few, many] = [lanes.length, targets.length].sort((a, b) => a - b) as [number, number];
  if (many % few || size * targets.length !== elementSize * lanes.length) return false;
  return Array.from({ length: many }).every((_, i) => {
    const [from, to] = [lanes[i % lanes.length]!, targets[i % targets.length]];
    const fromOffset = Math.floor(i / lanes.length) * size + from.offset;
    const toStart = Math.floor(i / targets.length) * elementSize;
    return from.scalar === to?.scalar && fromOffset === toStart + to.offset;
  });
}

function converter(
  records: Records,
  buffer: DataBuffer,
  targets: Targets,
  reading: Reading,
): Producer {
  const { round = false } = reading;
  const { lanes, size } = records;
  const sources = lanes.map((lane) => ({ ...lane, read: SCALARS[lane.scalar].read }));
  const sinks = targets.map(
    (lane) => lane && { ...lane, store: scalarWriterFor(lane.scalar, round) },
  );
  let room = new ArrayBuffer(0);

  return ({ first, count, view }) => {
    const [start, end] = [first * sinks.length, (first + count) * sinks.length];
    const firstItem = Math.floor(start / lanes.length);
    const bytes = (Math.ceil(end / lanes.length) - firstItem) * size;
    if (room.byteLength < bytes) room = new ArrayBuffer(bytes);
    const items = new DataView(room, 0, bytes);
    records.read(items, firstItem);

    let [source, sink, from, to] = [start % lanes.length, 0, 0, 0];
    for (let index = start; index < end; index++) {
      const { read, offset, scalar } = sources[source]!;
      const value = read(items, from + offset);
      const target = sinks[sink];
      if (target ? !target.store(view, to + target.offset, value) : Number(value) !== 0) {
        const element = formatCount(Math.floor(index / sinks.length));
        const loss = target
          ? lossOf(target.scalar, value)
          : "would be lost in a 3-vector's padding";
        const roundable =
          target && scalarWriterFor(target.scalar, true)(view, to + target.offset, value);
        fail(
          'input',
          `${describeRecords(records)}, and ${describeBuffer(buffer)}. Element ${element} has ` +
            `${formatScalar(scalar, value)}, which ${loss}.`,
          {
            fixes: roundable
              ? [optionFix(reading, 'Take the nearest values', { round: true })]
              : undefined,
          },
        );
      }
      if (++source === sources.length) [source, from] = [0, from + size];
      if (++sink === sinks.length) [sink, to] = [0, to + buffer.type.size];
    }
  };
}

/** The scalars to read of each record, and where they go. */
function selectFields(all: Records, buffer: DataBuffer, reading: Reading): [Records, Targets] {
  const { file, shape } = all;
  if (!namesOf(all)) {
    if (reading.columns) {
      const message = `${describeRecords(all)}. "columns" needs a structured dtype, which has fields.`;
      fail('input', message, {
        fixes: [optionFix(reading, 'Remove "columns"', { columns: undefined })],
      });
    }
    // A flat list of four numbers is no row of a padded 3-vector.
    return [all, targetsInOrder(buffer, shape.length > 1 ? shape.at(-1) : undefined)];
  }
  const { fields, numeric } = fieldsOf(all);
  const table = { file, width: fields.length, names: fields.map(({ name }) => name), numeric };
  const columns = chooseColumns(table, reading) ?? numeric;
  const lanes = columns.map((column) => {
    const field = fields[column]!;
    if ('scalar' in field) return field;
    const message = `The field ${quote(field.name)} of ${file} has the dtype ${quote(field.dtype)}, which OpenCL has no type for.`;
    return fail('input', message);
  });
  // The parts of complex numbers, and of one field that is an array, belong together.
  const whole = new Set(lanes.map(({ name }) => name.replace(/\[.*|(^|\.)[xy]$/, ''))).size === 1;
  if (!whole) askWhichColumn(table, columns, volumeOf(shape), buffer, reading);
  const targets = targetsOf(table, columns, buffer, reading);
  reading.onColumns?.(usesOf(columns, targets));
  return [{ ...all, lanes }, targets];
}

/** Gives the buffer the records' very numbers, or refuses. */
export function readRecords(all: Records, buffer: DataBuffer, reading: Reading): Producer {
  const { size } = all;
  const [records, targets] = selectFields(all, buffer, reading);
  const shape = namesOf(records) ? [...records.shape, records.lanes.length] : records.shape;
  const held = shapeToHold(shape.length ? shape : [1], targets.length);
  const fixes = held && resizeFixes(reading, buffer.name, held);
  checkShape({ text: describeRecords(records), shape, fixes }, buffer, targets.length);

  const elementSize = buffer.type.size;
  const convert = converter(records, buffer, targets, reading);
  if (!sameLayout(records, targets, elementSize)) return convert;
  return (chunk) => {
    const start = chunk.first * elementSize;
    if (start % size || chunk.view.byteLength % size) convert(chunk);
    else records.read(chunk.view, start / size);
  };
}
