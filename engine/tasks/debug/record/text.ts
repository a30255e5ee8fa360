// Values and places, as the user reads them.
import type { JobValue } from '../../../../shared/debug/model';
import { formatScalar } from '../../../../shared/types/scalars';
import {
  isLack,
  loaded,
  numericType,
  shifted,
  type Lane,
  type Numbers,
  type NumericType,
  type Pointer,
  type Stored,
  type Value,
} from '../expression/value';
import type { Location, Member, TypeOf, ValueType } from '../symbols';
import { UNSET } from './memory';
import type { Moment } from './moment';
import type { RunRecord } from './record';

/** Of an array or a struct, in a line of text. */
const PARTS_IN_TEXT = 8;

export const laneName = (lane: number, width: number): string =>
  width <= 4 ? 'xyzw'[lane]! : `s${lane.toString(16)}`;

/** The part of a value with this number. Its `name` is what follows the whole in an expression. */
export function partOf(type: ValueType, index: number): Member {
  if (type.kind === 'struct')
    return { ...type.fields[index]!, name: `.${type.fields[index]!.name}` };
  if (type.kind === 'array')
    return { name: `[${index}]`, offset: index * type.element.size, type: type.element };
  const { scalar, width } = type as TypeOf<'vector'>;
  const lane = numericType(scalar);
  return { name: `.${laneName(index, width)}`, offset: index * lane.size, type: lane };
}

export const countOf = (type: ValueType): number =>
  type.kind === 'struct'
    ? type.fields.length
    : type.kind === 'array'
      ? type.length
      : type.kind === 'vector'
        ? type.width
        : 0;

/** The way from a value of `type` to what has `size` bytes at `offset` in it. */
function pathIn(type: ValueType, offset: number, size: number): string {
  if (!countOf(type) || (type.size <= size && !offset)) return '';
  const index =
    type.kind === 'struct'
      ? type.fields.findIndex(
          (field) => offset >= field.offset && offset < field.offset + field.type.size,
        )
      : Math.floor(offset / partOf(type, 0).type.size);
  if (index < 0 && type.kind !== 'array') return '';
  const part = partOf(type, index);
  return part.name + pathIn(part.type, offset - part.offset, size);
}

/** `tile[3][2].x`, with the kernel's own name for a buffer. */
export function placeText(record: RunRecord, { memory, offset }: Location, size: number): string {
  const { name, type } = record.symbols.variables[Math.abs(memory)]!;
  if (memory > 0) return name + pathIn(type, offset, size);
  const { target: element } = type as TypeOf<'pointer'>;
  if (!element.size) return name;
  return (
    name + pathIn({ kind: 'array', name, element, length: Infinity, size: Infinity }, offset, size)
  );
}

/** `src + 5`, with the job's name for a buffer. */
function pointerText(record: RunRecord, { type, to }: Pointer): string {
  if (isLack(to)) return to;
  if (typeof to === 'bigint') return to ? `0x${to.toString(16)}` : 'null';
  const variable = record.symbols.variables[Math.abs(to.memory)]!;
  if (to.memory > 0 && variable.type.kind !== 'array')
    return `&${placeText(record, to, type.target.size || Infinity)}`;
  const name = (to.memory < 0 && record.givenFor(to.memory)?.name) || variable.name;
  if (!to.offset) return name;
  const count = Math.abs(to.offset) / type.target.size;
  const distance = Number.isInteger(count) ? count : `${Math.abs(to.offset)} bytes`;
  return `${name} ${to.offset < 0 ? '-' : '+'} ${distance}`;
}

function laneText(type: NumericType, lane: Lane): string {
  if (isLack(lane)) return lane;
  return type.kind === 'scalar' && type.bool ? `${!!lane}` : formatScalar(type.scalar, lane);
}

/** Of an image: the job's name for it. */
const opaqueText = ({ record }: Moment, { type, at }: Stored) =>
  (!isLack(at) && at.memory > 0 && record.givenFor(at.memory)?.name) || type.name;

const partAt = ({ type, at }: Stored, index: number): Stored & { name: string } => {
  const part = partOf(type, index);
  return { ...part, at: shifted(at, part.offset) };
};

/** Why a value is lacking as a whole, if it is. */
export function lackOf(moment: Moment, given: Value): string | undefined {
  const value = loaded(given, moment);
  if ('to' in value) return isLack(value.to) ? value.to : undefined;
  if ('lanes' in value) return value.lanes.every(isLack) ? value.lanes[0] : undefined;
  const { type, at } = value;
  if (isLack(at)) return at;
  const mayBeUnset = type.size && moment.memory.startsUnset(at.memory);
  return mayBeUnset && moment.memory.lastWrite(at, type.size) === undefined ? UNSET : undefined;
}

/** On one line. A part that is lacking is a question mark. */
export function valueText(moment: Moment, given: Value, room = PARTS_IN_TEXT): string {
  const value = loaded(given, moment);
  const isPart = room < PARTS_IN_TEXT;
  const lack = isPart && 'at' in value ? undefined : lackOf(moment, value);
  if (lack) return isPart ? '?' : lack;
  if ('to' in value) return pointerText(moment.record, value);
  if ('lanes' in value) {
    const texts = value.lanes.map((lane) => (isLack(lane) ? '?' : laneText(value.type, lane)));
    return value.type.kind === 'scalar' ? texts[0]! : `(${texts.join(', ')})`;
  }
  const { type } = value;
  if (type.kind === 'opaque') return opaqueText(moment, value);
  const texts = Array.from({ length: Math.min(countOf(type), room) }, (_, i) => {
    const part = partAt(value, i);
    const text = valueText(moment, part, Math.floor(room / 2));
    return type.kind === 'struct' ? `${part.name.slice(1)}: ${text}` : text;
  });
  const list = [...texts, ...(countOf(type) > room ? ['…'] : [])].join(', ');
  return type.kind === 'struct' ? `{${list}}` : `[${list}]`;
}

function jobLane({ type }: Numbers, lane: Lane): JobValue {
  if (isLack(lane)) return null;
  if (type.kind === 'scalar' && type.bool) return !!lane;
  const text = laneText(type, lane);
  const fits =
    typeof lane === 'bigint' ? Number.isSafeInteger(Number(lane)) : Number.isFinite(lane);
  return fits ? Number(text) : text;
}

export function jobValue(moment: Moment, given: Value): JobValue {
  const value = loaded(given, moment);
  if ('to' in value)
    return isLack(value.to) || value.to === 0n ? null : pointerText(moment.record, value);
  if ('lanes' in value) {
    const lanes = value.lanes.map((lane) => jobLane(value, lane));
    return value.type.kind === 'scalar' ? lanes[0]! : lanes;
  }
  if (value.type.kind === 'opaque') return opaqueText(moment, value);
  const parts = Array.from({ length: countOf(value.type) }, (_, i) => partAt(value, i));
  if (value.type.kind === 'array') return parts.map((part) => jobValue(moment, part));
  return Object.fromEntries(parts.map((part) => [part.name.slice(1), jobValue(moment, part)]));
}
