import { integerOf } from '../../clang/constant';
import type { Node, AddressSpace, Type } from '../../clang/tree';
import type { Access, Code, Index, Part, Value } from '../probe';
import { lanesIn, sizeOf, swizzled, unitOf } from '../program/layout';
import { arrayOf, isVariable, subscriptOf, withoutBrackets } from '../program/nodes';
import { regionOf, regionOfVariable } from './regions';
import type { Writer } from './writer';

type Root = Pick<Access, 'variable' | 'pointer' | 'origins' | 'region' | 'space'>;

/** An lvalue, taken apart so that all that has a side effect is done once, in `setup`. */
export interface Place {
  readonly setup: Code[];
  readonly text: Code;
  readonly root: Root;
  readonly indices: readonly Index[];
  /** Where it is some lanes of a vector. */
  readonly vector?: { readonly text: Code; readonly lanes: readonly (number | Code)[] };
  /** It may lie at any address. */
  readonly packed?: boolean;
}

export const spaceBehind = ({ type }: Node): AddressSpace =>
  (type?.kind === 'pointer' && type.target.space) || 'private';

/** What is known of the memory behind `text`, which has the value of `pointer` or one made from it. */
export function rootBehind(writer: Writer, pointer: Node, text: Code, setup: Code[]): Root {
  const { subject } = writer;
  const [origins, space] = [subject.origins.of(pointer), spaceBehind(pointer)];
  let region = regionOf(writer, pointer);
  if (origins.has('unknown')) {
    writer.looksUp = true;
    const found = writer.name();
    setup.push(`clwb_region ${found} = clwb_find_${space}(clwb, ${region}, (ulong)${text});`);
    region = found;
    if (space !== 'global' && space !== 'local') {
      const how = 'that was kept in memory or made from an integer';
      subject.skip(pointer, `Accesses through a __${space} pointer ${how} were not followed: %.`);
    }
  }
  return { origins, space, region, pointer: { text, alignment: `__alignof__(*${text})` } };
}

function behind(writer: Writer, pointer: Node, index?: Node): Place {
  const name = writer.name();
  const offset = index ? ` + (${writer.value(index)})` : '';
  const setup = [`${writer.typeOf(pointer)} ${name} = (${writer.value(pointer)})${offset};`];
  return { setup, text: `(*${name})`, root: rootBehind(writer, pointer, name, setup), indices: [] };
}

/** What holds a member or a lane: an lvalue, or what a pointer leads to. */
const holderOf = (writer: Writer, base: Node): Place | undefined =>
  base.type?.kind === 'pointer' ? behind(writer, base) : placeOf(writer, base);

const targetOf = (type: Type): Type => (type.kind === 'pointer' ? type.target : type);

/** `int data[1]` at the end of a struct is an old way to write an array of any length. */
function isOpenEnded(array: Node, length: number): boolean {
  const { kind, target } = withoutBrackets(array);
  const fields = target?.parent?.children.filter((field) => field.kind === 'FieldDecl');
  return kind === 'MemberExpr' && length <= 1 && fields?.at(-1) === target;
}

function element(writer: Writer, node: Node): Place | undefined {
  const [base, index] = subscriptOf(node);
  const array = base.type?.kind === 'vector' ? base : arrayOf(base);
  if (!array) return behind(writer, base, index);
  const whole = placeOf(writer, array);
  if (!whole || whole.vector) return undefined;
  const { length = 0 } = array.type as { length?: number };
  const fixed = integerOf(index);
  const text = fixed === undefined ? writer.held(index, whole.setup) : `${fixed}`;
  const isSafe = fixed !== undefined && fixed >= 0 && fixed < length;
  const checked = isSafe || !length || isOpenEnded(array, length) ? [] : [{ text, length, array }];
  return {
    ...whole,
    text: `${whole.text}[${text}]`,
    indices: [...whole.indices, ...checked],
    ...(array === base && { vector: { text: whole.text, lanes: [text] } }),
  };
}

/** Nothing for what is in no variable and behind no pointer, such as a part of a literal. */
export function placeOf(writer: Writer, lvalue: Node): Place | undefined {
  const node = withoutBrackets(lvalue);
  const { kind, name, target, children } = node;
  if (kind === 'DeclRefExpr') {
    if (!isVariable(target)) return undefined;
    const root: Root = {
      variable: target,
      origins: new Set([target]),
      space: target.type!.space ?? 'private',
      region: regionOfVariable(writer, target),
    };
    return { setup: [], text: name!, root, indices: [] };
  }
  if (kind === 'UnaryOperator' && node.operator === '*') return behind(writer, children[0]!);
  if (kind === 'ArraySubscriptExpr') return element(writer, node);
  if (kind !== 'MemberExpr' && kind !== 'ExtVectorElementExpr') return undefined;

  const whole = holderOf(writer, children[0]!);
  if (!whole) return undefined;
  const text = name ? `${whole.text}.${name}` : whole.text;
  if (kind === 'MemberExpr') {
    const marks = [...(target?.children ?? []), ...(target?.parent?.children ?? [])];
    const packs = marks.some((mark) => /^(?:Packed|MaxFieldAlignment)Attr$/.test(mark.kind));
    return { ...whole, text, packed: whole.packed || packs };
  }
  const { length } = targetOf(children[0]!.type!) as { length: number };
  const lanes = swizzled(name!, length).map((lane) => whole.vector?.lanes[lane] ?? lane);
  return { ...whole, text, vector: { text: whole.vector?.text ?? whole.text, lanes } };
}

function partsOf({ text, vector, packed }: Place, value: Value): Part[] {
  const { type } = value;
  const unit = packed || type.kind === 'record' ? 1 : unitOf(type);
  if (vector) {
    const lane = type.kind === 'vector' ? type.element : type;
    return lanesIn(value.text, type).map((text, i) => ({
      offset: `${vector.lanes[i]} * ${sizeOf(lane)}`,
      bytes: `${sizeOf(lane)}`,
      unit,
      value: { text, type: lane },
    }));
  }
  if (type.kind === 'vector')
    return [{ offset: '0', bytes: `${type.length * sizeOf(type.element)}`, unit, value }];
  const whole = { offset: '0', bytes: `sizeof ${text}` };
  if (type.kind === 'scalar') return [{ ...whole, unit, value }];
  return [{ ...whole, unit: packed ? 1 : unitOf(type) }];
}

export function accessOf(node: Node, place: Place, mode: Access['mode'], value: Value): Access {
  const whole = place.vector?.text ?? place.text;
  return {
    ...place.root,
    node,
    mode,
    address: `(ulong)&${whole}`,
    bytes: `sizeof ${whole}`,
    indices: place.indices,
    parts: partsOf(place, value),
    lvalue: place.text,
    value,
  };
}
