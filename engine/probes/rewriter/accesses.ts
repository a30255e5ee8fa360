import type { Node, Type } from '../../clang/tree';
import { builtinNameOf, isFloating } from '../../clang/types';
import type { Access, Code, Value } from '../probe';
import { isStep } from '../program/nodes';
import { compute, fuses, heldValue, isNumeric, sumOf, type Computed } from './operations';
import { accessOf, placeOf } from './places';
import { regionOf } from './regions';
import { guarded, sequence, type Writer } from './writer';

const INT: Type = { kind: 'scalar', name: 'int', text: 'int' };

export const guardsOf = (writer: Writer, access: Access): Code[] =>
  writer.ask((probe) => probe.guard?.(access));

export const notesOf = (writer: Writer, access: Access): Code[] =>
  writer.ask((probe) => probe.access?.(access));

export const zeroOf = (type: Type): Code => (type.kind === 'record' ? '{}' : '0');

/** Images, samplers, events and atomic objects can't be held in a variable of ours. */
export const isHoldable = (type: Type | undefined): type is Type =>
  !!type && /^(?:scalar|vector|pointer|record)$/.test(type.kind);

function lowered(writer: Writer, lvalue: Node) {
  const place = isHoldable(lvalue.type) ? placeOf(writer, lvalue) : undefined;
  const value: Value = { text: writer.name(), type: lvalue.type! };
  const declaration = place && `${writer.typeOf(lvalue)} ${value.text}`;
  return place && { place, value, declaration };
}

/** Each of these gives nothing where no probe cares, and the text can stay as it is. */
export function rewriteRead(writer: Writer, lvalue: Node): Code | undefined {
  const found = lowered(writer, lvalue);
  if (!found) return undefined;
  const { place, value, declaration } = found;
  const access = accessOf(lvalue, place, 'read', value);
  const [guards, notes] = [guardsOf(writer, access), notesOf(writer, access)];
  if (!guards.length && !notes.length) return undefined;
  if (!guards.length)
    return sequence([...place.setup, `${declaration} = ${place.text};`, ...notes], value.text);
  const [allowed, zero] = [writer.name(), writer.name()];
  const read = [
    `bool ${allowed} = ${guards.join(' && ')};`,
    `${writer.typeOf(lvalue)} ${zero} = ${zeroOf(value.type)};`,
    `${declaration} = ${allowed} ? ${place.text} : ${zero};`,
  ];
  return sequence([...place.setup, ...read, guarded([allowed], notes)], value.text);
}

export function rewriteAssignment(writer: Writer, node: Node): Code | undefined {
  const [lvalue, given] = node.children as [Node, Node];
  const found = lowered(writer, lvalue);
  if (!found) return undefined;
  const { place, value, declaration } = found;
  const { variable } = place.root;
  const isTracked = place.text === variable?.name && writer.subject.origins.isTracked(variable);
  const access = accessOf(lvalue, place, 'write', value);
  const held = `${declaration} = ${writer.value(given)};`;
  const [guards, notes] = [guardsOf(writer, access), notesOf(writer, access)];
  if (!guards.length && !notes.length && !isTracked) return undefined;
  const region = isTracked ? [`${writer.companion(variable)} = ${regionOf(writer, given)};`] : [];
  const write = guarded(guards, [`${place.text} = ${value.text};`, ...region, ...notes]);
  return sequence([held, ...place.setup, write], value.text);
}

/** The right side of `+=` and the like, evaluated. The function applies it to the old value. */
function changeOf(writer: Writer, node: Node, setup: Code[]): (old: Value) => Computed {
  const operator = isStep(node) ? node.operator![0]! : node.operator!.slice(0, -1);
  const given = isStep(node) ? undefined : node.children[1]!;
  const isSum = !!given && fuses(operator, given.type);
  const operands: Value[] = [];
  const right = !given
    ? '1'
    : isSum
      ? sumOf(writer, given, setup, operands)
      : (operands[0] = heldValue(writer, given, setup)).text;

  return (old) => {
    const value = { ...old, text: `(${old.text} ${operator} ${right})` };
    if (!isNumeric(old.type)) return { setup: [], value, probed: false };
    // Clang has converted the right side to the type of the sum, except for a shift.
    const narrow = /^(?:bool|u?char|u?short)$/.test(builtinNameOf(old.type)!);
    const type = given && !/<<|>>/.test(operator) ? given.type! : narrow ? INT : old.type;
    const [left, name] = [{ text: writer.name(), type }, builtinNameOf(type)];
    const steps = [`${name} ${left.text} = ${old.text};`];
    const computed = compute(writer, steps, type, {
      node,
      name: isSum || fuses(operator, type) ? 'sum' : operator,
      operands: [left, ...(given ? operands : [{ text: `((${name})1)`, type }])],
      expression: `${left.text} ${operator} ${given ? right : `(${name})1`}`,
    });
    if (!isFloating(type) || name === builtinNameOf(old.type)) return computed;
    const back = compute(writer, steps, old.type, {
      node,
      name: 'convert',
      operands: [computed.value],
      expression: computed.value.text,
    });
    return { ...back, probed: back.probed || computed.probed };
  };
}

/** `+=` and the like, `++` and `--`. */
export function rewriteUpdate(writer: Writer, node: Node): Code | undefined {
  const lvalue = node.children[0]!;
  const found = lowered(writer, lvalue);
  if (!found) return undefined;
  const { place, value: old, declaration } = found;
  const next = { ...old, text: writer.name() };
  const setup: Code[] = [];
  const change = changeOf(writer, node, setup);
  const write = accessOf(lvalue, place, 'write', next);
  const guards = guardsOf(writer, write);
  const readNotes = notesOf(writer, accessOf(lvalue, place, 'read', old));
  const changed = change(old);
  const writeNotes = notesOf(writer, write);
  if (![...guards, ...readNotes, ...writeNotes].length && !changed.probed) return undefined;
  const update = guarded(guards, [
    `${old.text} = ${place.text};`,
    ...readNotes,
    ...changed.setup,
    `${place.text} = ${next.text} = ${changed.value.text};`,
    ...writeNotes,
  ]);
  const both = `${declaration} = 0, ${next.text} = 0;`;
  return sequence([...setup, ...place.setup, both, update], (node.postfix ? old : next).text);
}
