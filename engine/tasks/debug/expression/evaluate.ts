import { QUALIFIER } from '../../../../shared/c/cursor';
import type { Node } from '../../../../shared/c/tree';
import { builtinType } from '../../../../shared/types/builtin';
import { isInteger } from '../../../../shared/types/scalars';
import { swizzled } from '../../../probes/program/layout';
import type { Names, ValueType } from '../symbols';
import { callBuiltin } from './functions';
import { binary, commonType, isOperator, laneWise, literal, TESTS, unary } from './operators';
import {
  BOOL,
  isLack,
  isNumeric,
  loaded,
  numbers,
  numericType,
  refuse,
  shifted,
  truthOf,
  widthOf,
  type Lack,
  type Numbers,
  type Pointer,
  type Stored,
  type Surroundings,
  type Value,
} from './value';

const INT = numericType('int');
const SWIZZLE = /^(?:[xyzw]{1,4}|[rgba]{1,4}|[sS][\da-fA-F]+|lo|hi|even|odd)$/;

const pointerTo = (target: ValueType, to: Pointer['to']): Pointer => ({
  type: { kind: 'pointer', name: `${target.name} *`, size: 8, target, space: 'generic' },
  to,
});

const listed = (node: Node): Node[] => (node.op === ',' ? node.args.flatMap(listed) : [node]);

/** Evaluates expressions at one moment of one work-item. It fails on what the compiler would refuse. */
export class Evaluator {
  constructor(
    readonly around: Surroundings,
    private readonly types: Names['types'],
  ) {}

  /** What is in memory stays unread, so that the caller knows where it lies. */
  evaluate(node: Node): Value {
    const { op, args, text } = node;
    const [first, second] = args as [Node, Node];
    switch (op) {
      case 'number':
        return literal(text);
      case 'string':
        return /^'[^\\]'$/.test(text)
          ? numbers(INT, [text.charCodeAt(1)])
          : refuse(`${text} can't be evaluated.`);
      case 'name':
        return this.around.variable(text) ?? refuse(`${text} is not in scope here.`);
      case 'index':
        return this.element(this.evaluate(first), this.integer(second));
      case 'u*':
        return this.element(this.pointer(first), 0);
      case 'u&': {
        const value = this.evaluate(first);
        return 'at' in value ? pointerTo(value.type, value.at) : refuse('That has no address.');
      }
      case 'member':
        return this.member(this.evaluate(first), text);
      case 'cast':
        return this.cast(this.typeNamed(text), first);
      case 'call':
        if (text === 'sizeof' && first && first.op !== 'type')
          return numbers(numericType('ulong'), [this.evaluate(first).type.size]);
        return callBuiltin(
          text,
          args.map((operand) => this.numbers(operand)),
          this.around,
        );
      case '?':
        return this.choice(args);
      case 'u!':
      case '&&':
      case '||':
        return this.logic(node);
      case 'u-':
      case 'u+':
      case 'u~':
        return unary(op[1]!, this.numbers(first));
      default:
        if (!isOperator(op)) refuse("That kind of expression can't be evaluated.");
        return this.operation(op, this.operand(first), this.operand(second));
    }
  }

  truth(node: Node): boolean | Lack {
    return truthOf(this.operand(node));
  }

  /** Of an array, of a vector, or behind a pointer. An index past an array's end is followed, as in C. */
  element(whole: Value, index: number | Lack): Value {
    const { type } = whole;
    if (type.kind === 'vector') return this.lanesOf(whole, [index]);
    const { type: pointer, to } = this.decayed(whole, true) as Pointer;
    const { target: named } = pointer;
    const target = (named.kind === 'opaque' && this.typeCalled(named.name)) || named;
    if (typeof to === 'bigint')
      return { type: target, at: to ? 'not recorded' : 'behind a null pointer' };
    return { type: target, at: shifted(to, isLack(index) ? index : index * target.size) };
  }

  private typeCalled(name: string): ValueType | undefined {
    return Object.hasOwn(this.types, name) ? this.types[name] : undefined;
  }

  private decayed(value: Value, mustPoint = false): Value {
    const { type } = value;
    if (type.kind === 'array') return pointerTo(type.element, (value as Stored).at);
    if (mustPoint && type.kind !== 'pointer') refuse(`${type.name} is no pointer and no array.`);
    return loaded(value, this.around);
  }

  private operand(node: Node): Value {
    return this.decayed(this.evaluate(node));
  }

  private pointer(node: Node): Pointer {
    return this.decayed(this.evaluate(node), true) as Pointer;
  }

  private asNumbers(value: Value): Numbers {
    return 'lanes' in value ? value : refuse(`A number is needed here, not ${value.type.name}.`);
  }

  private numbers(node: Node): Numbers {
    return this.asNumbers(this.operand(node));
  }

  private asInteger(value: Value): number | Lack {
    const { type, lanes } = this.asNumbers(value);
    if (type.kind !== 'scalar' || !isInteger(type.scalar))
      refuse(`An index is an integer, not ${type.name}.`);
    return isLack(lanes[0]) ? lanes[0] : Number(BigInt.asIntN(64, lanes[0] as bigint));
  }

  private integer(node: Node): number | Lack {
    return this.asInteger(this.operand(node));
  }

  private lanesOf(whole: Value, chosen: readonly (number | Lack)[]): Value {
    const { scalar, width, name } = whole.type as ValueType & { kind: 'vector' };
    if (chosen.some((lane) => !isLack(lane) && !(lane >= 0 && lane < width)))
      refuse(`${name} has no such lane.`);
    const [type, [only, other]] = [numericType(scalar, chosen.length), chosen];
    if ('at' in whole && other === undefined)
      return { type, at: shifted(whole.at, isLack(only) ? only : only! * type.size) };
    const { lanes } = loaded(whole, this.around) as Numbers;
    return { type, lanes: chosen.map((lane) => (isLack(lane) ? lane : lanes[lane]!)) };
  }

  private member(whole: Value, name: string): Value {
    const { type } = whole;
    if (type.kind === 'vector' && SWIZZLE.test(name))
      return this.lanesOf(whole, swizzled(name, type.width));
    const field = type.kind === 'struct' && type.fields.find((one) => one.name === name);
    if (!field) return refuse(`${type.name} has no member "${name}".`);
    return { type: field.type, at: shifted((whole as Stored).at, field.offset) };
  }

  private typeNamed(text: string): ValueType {
    const words = text.split(' ').filter((word) => !QUALIFIER.test(word) && word !== 'struct');
    if (words.at(-1) === '*')
      return pointerTo(this.typeNamed(words.slice(0, -1).join(' ')), 0n).type;
    const name = words.join(' ').replace(/^size_t$/, 'ulong');
    if (name === 'void') return { kind: 'opaque', name, size: 0 };
    if (name === 'bool') return BOOL;
    return builtinType(name) ?? this.typeCalled(name) ?? refuse(`There is no type ${name}.`);
  }

  private cast(type: ValueType, operand: Node): Value {
    if (type.kind === 'pointer')
      return { type, to: operand.text === '0' ? 0n : this.pointer(operand).to };
    if (!isNumeric(type)) return refuse(`Nothing can be cast to ${type.name}.`);
    if (type === BOOL) return numbers(type, [this.truth(operand)]);
    const lanes = listed(operand).flatMap((part) => this.numbers(part).lanes);
    const width = widthOf(type);
    if (lanes.length !== 1 && lanes.length !== width)
      refuse(`${type.name} is not made of ${lanes.length} numbers.`);
    return numbers(type, lanes.length === 1 ? Array(width).fill(lanes[0]) : lanes);
  }

  private choice([test, ...sides]: readonly Node[]): Value {
    const condition = this.operand(test!);
    if (condition.type.kind === 'vector') refuse("?: can't be evaluated for a vector's lanes.");
    const [truth, values] = [truthOf(condition), sides.map((side) => this.operand(side))];
    const chosen = values[truth ? 0 : 1]!;
    if ('to' in chosen && isLack(truth)) return { ...chosen, to: truth };
    if (!values.every((value) => 'lanes' in value)) return chosen;
    const type = commonType(...(values as Numbers[]).map((value) => value.type));
    return laneWise([chosen as Numbers], type, (lane) => (isLack(truth) ? truth : lane));
  }

  private logic({ op, args }: Node): Value {
    const operands = args.map((operand) => this.operand(operand));
    if (operands.some(({ type }) => type.kind === 'vector')) {
      const [left, right] = operands.map((operand) => this.asNumbers(operand));
      return right ? binary(op, left!, right) : unary('!', left!);
    }
    const [left, right] = operands.map(truthOf);
    if (isLack(left)) return numbers(INT, [left]);
    return numbers(INT, [op === 'u!' ? !left : op === '&&' ? left! && right! : left! || right!]);
  }

  private operation(op: string, left: Value, right: Value): Value {
    if ('lanes' in left && 'to' in right) {
      if (/^(?:\+|==|!=)$/.test(op)) return this.operation(op, right, left);
    }
    if (!('to' in left)) return binary(op, this.asNumbers(left), this.asNumbers(right));
    if ('to' in right) return this.between(op, left, right.to);
    const count = this.asInteger(right);
    if (op in TESTS && count === 0) return this.between(op, left, 0n);
    if (op !== '+' && op !== '-') refuse(`${op} can't be applied to a pointer.`);
    const { at } = this.element(left, isLack(count) || op === '+' ? count : -count) as Stored;
    return { type: left.type, to: at };
  }

  /** Compares or subtracts two pointers. */
  private between(op: string, { type, to: left }: Pointer, right: Pointer['to']): Numbers {
    if (op !== '-' && !(op in TESTS)) refuse(`${op} can't be applied to two pointers.`);
    const result = (lane: number | boolean | Lack) =>
      numbers(op === '-' ? numericType('long') : INT, [lane]);
    if (isLack(left) || isLack(right)) return result([left, right].find(isLack)!);
    const apart =
      typeof left === 'bigint' || typeof right === 'bigint'
        ? left === right
          ? 0
          : NaN
        : left.memory === right.memory
          ? left.offset - right.offset
          : NaN;
    if (Number.isNaN(apart) && op !== '==' && op !== '!=') return result('in different memory');
    return result(op === '-' ? apart / (type.target.size || 1) : TESTS[op]!(apart, 0));
  }
}
