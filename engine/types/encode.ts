import { compileExpression, scopeOf, type Scope } from '../../shared/expression/compile';
import { plural } from '../../shared/format';
import type { Value } from '../../shared/job/schema';
import { fail } from '../../shared/problem';
import { didYouMean } from '../../shared/text/suggest';
import type { ClType, Field, ScalarName, StructType } from '../../shared/types/model';
import { SCALARS, type ScalarValue } from '../../shared/types/scalars';
import { overlap } from './overlays';

/** Writes one value in the device's layout. It evaluates its expressions at each call. */
export type Encoder = (view: DataView, offset: number) => void;

export const INTEGER_LITERAL = /^\s*(-?)(\d+|0x[\da-f]+)\s*$/i;

/** Refuses a number that the type can't hold. A driver would take any bytes. */
export function checkScalar(scalar: ScalarName, value: ScalarValue): ScalarValue {
  const { range } = SCALARS[scalar];
  if (!range) return value;
  if (typeof value === 'number' && !Number.isInteger(value)) {
    fail('input', `${value} is not a whole number, as the type ${scalar} needs.`);
  }
  if (value < range[0] || value > range[1]) {
    fail('input', `${value} does not fit the type ${scalar}: ${range[0]} to ${range[1]}.`);
  }
  return value;
}

function scalarEncoder(scalar: ScalarName, value: Value, scope: Scope): Encoder {
  const { write, range } = SCALARS[scalar];
  if (typeof value === 'object') {
    const given = Array.isArray(value) ? 'a list' : 'an object';
    return fail('input', `The type ${scalar} takes one number, not ${given}.`);
  }
  const literal = range && typeof value === 'string' && INTEGER_LITERAL.exec(value);
  if (literal) {
    const exact = checkScalar(scalar, BigInt(literal[2]!) * (literal[1] ? -1n : 1n));
    return (view, offset) => write(view, offset, exact);
  }
  if (range && typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
    checkScalar(scalar, value);
    fail('input', `${value} has more digits than a JSON number keeps. Write it in quotes.`);
  }
  const compute = compileExpression(typeof value === 'boolean' ? Number(value) : value, scope);
  if (compute.constant) checkScalar(scalar, compute());
  return (view, offset) => write(view, offset, checkScalar(scalar, compute()));
}

/** The items of a vector or an array. One number stands for all of them, as in OpenCL C. */
function itemsOf(type: ClType, length: number, value: Value): Value[] {
  if (typeof value !== 'object') return Array<Value>(length).fill(value);
  if (Array.isArray(value) && value.length === length) return value;
  const given = Array.isArray(value) ? `has ${plural(value.length, 'item')}` : 'is an object';
  return fail('input', `The type ${type.name} takes a list of ${length}, but this ${given}.`);
}

function fieldsOf(type: StructType, value: Value): [Field, Value][] {
  if (typeof value !== 'object') return type.fields.map((field) => [field, value]);
  const members = [...type.fields, ...(type.overlays ?? [])];
  const names = members.map((field) => field.name);
  if (Array.isArray(value)) {
    return fail('input', `${type.name} takes an object with the fields ${names.join(', ')}.`);
  }
  const unknown = Object.keys(value).find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const help = didYouMean(unknown, names) || ` It has: ${names.join(', ')}.`;
    fail('input', `${type.name} has no field "${unknown}".${help}`);
  }
  const given = members.filter(({ name }) => Object.hasOwn(value, name));
  for (const overlay of given.filter((field) => type.overlays?.includes(field))) {
    const rival = given.find((field) => field !== overlay && overlap(field, overlay));
    if (!rival) continue;
    fail(
      'input',
      `"${rival.name}" and "${overlay.name}" share their bytes in ${type.name}. Give one.`,
    );
  }
  // As in a C initialiser, a field that is left out is zero.
  return [
    ...type.fields.filter((field) => !given.includes(field)).map((f): [Field, Value] => [f, 0]),
    ...given.map((field): [Field, Value] => [field, value[field.name]!]),
  ];
}

export function compileValue(type: ClType, value: Value, scope: Scope): Encoder {
  let parts: (readonly [number, Encoder])[];
  switch (type.kind) {
    case 'scalar':
      return scalarEncoder(
        type.scalar,
        value,
        type.constants ? scopeOf(type.constants, scope) : scope,
      );
    case 'vector':
      parts = itemsOf(type, type.width, value).map((item, i) => [
        i * SCALARS[type.scalar].size,
        scalarEncoder(type.scalar, item, scope),
      ]);
      break;
    case 'array':
      parts = itemsOf(type, type.length, value).map((item, i) => [
        i * type.element.size,
        compileValue(type.element, item, scope),
      ]);
      break;
    case 'struct':
      parts = fieldsOf(type, value).map(([field, item]) => [
        field.offset,
        compileValue(field.type, item, scope),
      ]);
  }
  return (view, offset) => {
    for (const [start, encode] of parts) encode(view, offset + start);
  };
}
