import { argumentsOf, type Node, type Type } from '../../clang/tree';
import { builtinNameOf } from '../../clang/types';
import type { Access, Code, ImageAccess, Value } from '../probe';
import type { MemoryUse } from '../program/builtins';
import { sizeOf, unitOf } from '../program/layout';
import { isConstant } from '../program/nodes';
import { isSampler } from '../program/origins';
import { guardsOf, isHoldable, notesOf } from './accesses';
import { rootBehind } from './places';
import { regionOf } from './regions';
import { guarded, sequence, type Writer } from './writer';

/** A pointer before the conversions that fit it to a parameter, and so in its own address space. */
export function unconverted(pointer: Node): Node {
  const fits = /^(?:NoOp|BitCast|AddressSpaceConversion)$/.test(pointer.operator ?? '');
  return pointer.kind === 'ImplicitCastExpr' && fits ? unconverted(pointer.children[0]!) : pointer;
}

export const pointedBy = ({ type }: Node): Type =>
  type!.kind === 'pointer' ? type!.target : type!;

/** Evaluates a call's arguments in their order. What can't be held is a name or a constant anyway. */
function heldArguments(writer: Writer, given: readonly Node[], setup: Code[]): Value[] {
  return given.map((node) => {
    const stays = !isHoldable(node.type) || (isConstant(node) && node.type.kind === 'pointer');
    return { text: stays ? writer.value(node) : writer.held(node, setup), type: node.type! };
  });
}

/** Makes a call unless a guard fails, in which case its result is 0. */
function guardedCall(setup: Code[], call: Code, result: Value, guards: Code[], notes: Code[]) {
  const type = builtinNameOf(result.type);
  if (!type) return sequence([...setup, guarded(guards, [`${call};`, ...notes])]);
  const made = guarded(guards, [`${result.text} = ${call};`, ...notes]);
  return sequence([...setup, `${type} ${result.text} = 0;`, made], result.text);
}

const callOf = (name: string, values: readonly Value[]) =>
  `${name}(${values.map(({ text }) => text).join(', ')})`;

/** `vload4`, an atomic function, `sincos` and the like. */
export function rewriteMemoryCall(writer: Writer, node: Node, name: string, use: MemoryUse) {
  const setup: Code[] = [];
  const given = argumentsOf(node).map(unconverted);
  const values = heldArguments(writer, given, setup);
  const [pointer, { text }] = [given[use.pointer]!, values[use.pointer]!];
  const element = pointedBy(pointer);
  const size = isHoldable(element) ? `${sizeOf(element)}` : `sizeof *${text}`;
  const offset = use.offset === undefined ? '' : ` + ${values[use.offset]!.text} * ${use.stride}`;
  const start = writer.name();
  setup.push(`${writer.typeOf(pointer)} ${start} = ${text}${offset};`);

  const result = { text: writer.name(), type: node.type! };
  const stored = use.data === undefined ? undefined : values[use.data];
  const bytes = `${use.count} * ${size}`;
  const access: Access = {
    ...rootBehind(writer, pointer, start, setup),
    pointer: { text: start, alignment: `${use.alignment} * ${size}` },
    node,
    mode: use.mode,
    atomic: use.atomic,
    address: `(ulong)${start}`,
    bytes,
    indices: [],
    parts: [{ offset: '0', bytes, unit: unitOf(element), value: stored }],
    value: use.mode === 'write' ? stored : result,
  };
  const [guards, notes] = [guardsOf(writer, access), notesOf(writer, access)];
  return guardedCall(setup, callOf(name, values), result, guards, notes);
}

export function rewriteImageCall(writer: Writer, node: Node, name: string): Code {
  const setup: Code[] = [];
  const given = argumentsOf(node);
  const values = heldArguments(writer, given, setup);
  const sampler = isSampler(given[1]!.type) ? given[1] : undefined;
  const result = { text: writer.name(), type: node.type! };
  const mode = name.startsWith('read') ? 'read' : 'write';
  const access: ImageAccess = {
    node,
    mode,
    image: values[0]!,
    region: regionOf(writer, given[0]!),
    coordinates: values[sampler ? 2 : 1]!,
    sampler: sampler && `${regionOf(writer, sampler)}.bytes`,
    value: mode === 'read' ? result : values.at(-1)!,
  };
  const answers = writer.ask((probe) => probe.image?.(access));
  const [guards, notes] = (['guard', 'after'] as const).map((key) =>
    answers.flatMap((answer) => answer[key] ?? []),
  );
  return guardedCall(setup, callOf(name, values), result, guards!, notes!);
}
