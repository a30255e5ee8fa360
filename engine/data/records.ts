import { formatCount, formatShape } from '../../shared/format';
import type { FileOptions } from '../../shared/job/schema';
import { fail } from '../../shared/problem';
import { BUILTIN_TYPES } from '../../shared/types/builtin';
import type { Lane } from '../../shared/types/model';
import { formatScalar, SCALARS } from '../../shared/types/scalars';
import type { Producer } from './chunks';
import type { Summary } from './codec';
import { lossOf, scalarWriterFor } from './convert';
import {
  checkShape,
  chooseColumns,
  describeBuffer,
  listNames,
  targetsOf,
  type DataBuffer,
  type Targets,
} from './fit';

/** A binary file's items: an array of scalars or of records. */
export interface Records {
  readonly file: string;
  readonly shape: readonly number[];
  /** The scalars of one item, and its size in bytes. */
  readonly lanes: readonly Lane[];
  readonly size: number;
  /** Fills `target` with whole items from `first` on, row-major and little-endian. */
  read(target: DataView, first: number): void;
}

const namesOf = ({ lanes }: Records) =>
  lanes[0]!.name ? lanes.map(({ name }) => name) : undefined;

export function summarize(records: Records): Summary {
  const { lanes } = records;
  const { scalar } = lanes[0]!;
  const [shape, columns] = [records.shape.length ? records.shape : [1], namesOf(records)];
  if (!columns) return { type: scalar, shape };
  const uniform = lanes.every((lane) => lane.scalar === scalar);
  const type = uniform
    ? BUILTIN_TYPES.get(scalar + (lanes.length > 1 ? lanes.length : ''))
    : undefined;
  return { type: type?.name, shape, columns };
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
  round: boolean,
): Producer {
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
        fail(
          'input',
          `${describeRecords(records)}, and ${describeBuffer(buffer)}. Element ${element} has ` +
            `${formatScalar(scalar, value)}, which ${loss}.`,
        );
      }
      if (++source === sources.length) [source, from] = [0, from + size];
      if (++sink === sinks.length) [sink, to] = [0, to + buffer.type.size];
    }
  };
}

/** Gives the buffer the records' very numbers, or refuses. */
export function readRecords(all: Records, buffer: DataBuffer, options: FileOptions): Producer {
  const { file, size } = all;
  const { columns, round = false } = options;
  if (columns && !namesOf(all)) {
    fail('input', `${describeRecords(all)}. "columns" needs a structured dtype, which has fields.`);
  }
  const chosen = columns && chooseColumns(file, columns, all.lanes.length, namesOf(all));
  const records = { ...all, lanes: chosen?.map((i) => all.lanes[i]!) ?? all.lanes };
  const names = namesOf(records);
  const shape = names ? [...records.shape, names.length] : records.shape;
  // A flat list of four numbers is no row of a padded 3-vector.
  const width = shape.length > 1 ? shape.at(-1) : undefined;
  const targets = targetsOf(file, buffer, width, chosen ? undefined : names);
  checkShape({ text: describeRecords(records), shape }, buffer, targets.length);

  const elementSize = buffer.type.size;
  const convert = converter(records, buffer, targets, round);
  if (!sameLayout(records, targets, elementSize)) return convert;
  return (chunk) => {
    const start = chunk.first * elementSize;
    if (start % size || chunk.view.byteLength % size) convert(chunk);
    else records.read(chunk.view, start / size);
  };
}
