import type { Type } from '../../../../clang/tree';
import { builtinNameOf, isFloating, scalarOf } from '../../../../clang/types';
import type { Code, Operation, Probe, Value } from '../../../../probes/probe';
import { lanesIn, sizeOf } from '../../../../probes/program/layout';
import { bitsOf, bitsTypeOf } from '../../../../probes/safety/numbers';
import type { Subject } from '../../../../probes/subject';
import { arithmetic, SHOWN_OPERANDS, type Fault } from './arithmetic-wording';

const EXPONENTS: Readonly<Record<string, string>> = {
  half: '0x7c00',
  float: '0x7f800000',
  double: '0x7ff0000000000000',
};
/** Functions that give a finite result for all finite arguments. */
const TAME =
  /^(?:negate|f?(?:abs|min|max)|m(?:in|ax)mag|clamp|floor|ceil|round|rint|trunc|select|bitselect|copysign|sign|step|shuffle2?|nan|(?:native_|half_)?(?:sin|cos)|tanh|atan2?|erfc?|cbrt|radians|(?:intel_)?sub_group_\w+)$/;
const ROUNDINGS: Readonly<Record<string, string>> = { rte: 'rint', rtp: 'ceil', rtn: 'floor' };

/** The same type with other lanes, such as `uint4` for `float4`. */
const withLanes = (scalar: string, type: Type) =>
  scalar + (type.kind === 'vector' ? type.length : '');

/** For each lane, whether it is a NaN or an Inf. By its bits, which fast maths can't assume away. */
const notFinite = ({ text, type }: Value): Code[] =>
  lanesIn(text, type).map(
    (lane) => `!(~as_${bitsTypeOf(type)}(${lane}) & ${EXPONENTS[scalarOf(type)!]})`,
  );

interface Test {
  readonly fault: Fault;
  /** For each lane of the result, whether it went wrong. */
  readonly lanes: readonly Code[];
  readonly unless?: readonly Code[];
}

interface Checked {
  readonly expression?: Code;
  readonly tests: readonly Test[];
}

const pairs = ({ operands: [a, b], result }: Operation) =>
  lanesIn(result.text, result.type).map((r, i) => ({
    r,
    a: lanesIn(a!.text, a!.type)[i]!,
    b: b ? lanesIn(b.text, b.type)[i]! : '0',
  }));

function wrapping(operation: Operation): Checked | undefined {
  const { name, operands, result } = operation;
  const scalar = scalarOf(result.type)!;
  if (scalar !== 'int' && scalar !== 'long') return undefined;
  const [a, b] = operands.map(({ text }) => `as_${withLanes(`u${scalar}`, result.type)}(${text})`);
  const expression = `as_${builtinNameOf(result.type)}(${name === 'negate' ? `-${a}` : `${a} ${name} ${b}`})`;
  const lanes = pairs(operation).map(({ a, b, r }) => {
    if (name === 'negate') return `(${a} & ${r}) < 0`;
    if (name === '+') return `((${a} ^ ${r}) & (${b} ^ ${r})) < 0`;
    if (name === '-') return `((${a} ^ ${b}) & (${a} ^ ${r})) < 0`;
    return scalar === 'int' ? `(long)${a} * ${b} != ${r}` : `clwb_high(${a}, ${b}) != ${r} >> 63`;
  });
  return { expression, tests: [{ fault: 'overflow', lanes }] };
}

/** A division that would trap is made by 1. */
function dividing(operation: Operation): Checked {
  const { name, operands, result } = operation;
  const scalar = scalarOf(result.type)!;
  const least = { int: '-2147483647 - 1', long: '-9223372036854775807L - 1' }[scalar];
  const lanes = pairs(operation);
  const zero = lanes.map(({ b }) => `${b} == 0`);
  const over = lanes.map(({ a, b }) => (least ? `${b} == -1 && ${a} == ${least}` : 'false'));
  const divisors = lanes.map(({ b }, i) => `(${scalar})(${zero[i]} || (${over[i]}) ? 1 : ${b})`);
  return {
    expression: `${operands[0]!.text} ${name} (${builtinNameOf(result.type)})(${divisors.join(', ')})`,
    tests: [
      { fault: 'division', lanes: zero },
      ...(least ? [{ fault: 'overflow', lanes: over } as const] : []),
    ],
  };
}

/** From a floating-point type to an integer. Out of range, it is made as `_sat` would. */
function converting({
  name,
  operands: [given],
  result,
  expression,
}: Operation): Checked | undefined {
  const scalar = scalarOf(result.type)!;
  if (name.includes('_sat') || scalar === 'bool' || scalarOf(given!.type) === 'half')
    return undefined;
  const [bits, signed] = [
    8 * sizeOf({ kind: 'scalar', name: scalar, text: '' }),
    !scalar.startsWith('u'),
  ];
  const suffix = scalarOf(given!.type) === 'float' ? 'f' : '';
  const top = `0x1p${bits - Number(signed)}${suffix}`;
  const rounding = /_(rt\w)$/.exec(name)?.[1] ?? 'rtz';
  const lanes = lanesIn(given!.text, given!.type).map((lane) => {
    const whole = ROUNDINGS[rounding] ? `${ROUNDINGS[rounding]}(${lane})` : lane;
    // A fraction is cut off. The least value less 1 may have no exact form, so the two are added.
    const low = signed ? `${whole} + ${top} <= -1` : `${whole} <= -1`;
    return `${notFinite({ text: lane, type: laneOf(given!.type) })[0]} || ${low} || ${whole} >= ${top}`;
  });
  const clamped = `convert_${builtinNameOf(result.type)}_sat_${rounding}(${given!.text})`;
  return {
    expression: `${anyOf(lanes)} ? ${clamped} : ${expression}`,
    tests: [{ fault: 'conversion', lanes }],
  };
}

const laneOf = (type: Type): Type => (type.kind === 'vector' ? type.element : type);
const anyOf = (conditions: readonly Code[]): Code =>
  conditions.map((one) => `(${one})`).join(' || ');

function checked(operation: Operation): Checked | undefined {
  const { name, operands, result } = operation;
  const floating = operands.filter(({ type }) => isFloating(type));
  if (isFloating(result.type)) {
    const widens =
      name.startsWith('convert') &&
      sizeOf(laneOf(result.type)) >= sizeOf(laneOf(operands[0]!.type));
    if (!floating.length || widens || TAME.test(name)) return undefined;
    return {
      tests: [
        { fault: 'not finite', lanes: notFinite(result), unless: floating.flatMap(notFinite) },
      ],
    };
  }
  if (floating.length) return name.startsWith('convert') ? converting(operation) : undefined;
  if (name === '/' || name === '%') return dividing(operation);
  return /^(?:[-+*]|negate)$/.test(name) ? wrapping(operation) : undefined;
}

/**
 * Finds where a NaN or an Inf is made from finite numbers, signed overflow, division by zero, and
 * conversions out of range. To learn whether one reaches an output, a launch can turn over the bits
 * of the result under the key `flip`, or make every NaN and Inf 1 but those under the key `spare`.
 */
export function arithmeticProbe(subject: Subject): Probe & { faults: ReadonlyMap<number, Fault> } {
  const faults = new Map<number, Fault>();

  function reporting(operation: Operation, { fault, lanes, unless }: Test): Code {
    const { operands, result } = operation;
    const key = subject.key((reported) => arithmetic(subject, operation, fault, reported));
    faults.set(key, fault);
    const first =
      lanes.length > 1
        ? `uint clwb_lane = ${lanes.map((lane, i) => `(${lane}) ? ${i} : `).join('')}0;`
        : '';
    const laneIn = ({ text, type }: Value) =>
      type.kind !== 'vector' ? text : first ? `${text}[clwb_lane]` : `${text}.s0`;
    const values = [result, ...operands.slice(0, SHOWN_OPERANDS)].map((one) =>
      bitsOf(laneIn(one), one.type),
    );
    const [asked, changed] =
      fault === 'not finite'
        ? [`clwb->launch[CLWB_SPARE] && clwb->launch[CLWB_SPARE] != ${key + 1}`, () => '1']
        : [`clwb->launch[CLWB_FLIP] == ${key + 1}`, (lane: Code) => `~${lane}`];
    const changes = lanesIn(result.text, result.type).map(
      (lane, i) => `${first && `if (${lanes[i]})`} ${lane} = ${changed(lane)};`,
    );
    const change = `if (${asked}) { ${changes.join(' ')} }`;
    const test = `(${anyOf(lanes)})${unless ? ` && !(${anyOf(unless)})` : ''}`;
    return `if (${test}) { ${first} ${subject.report(key, values)} ${change} }`;
  }

  return {
    faults,
    launchWords: ['flip', 'spare'],
    operation(operation) {
      const { expression, tests = [] } = checked(operation) ?? {};
      const after = tests.map((test) => reporting(operation, test)).join(' ');
      return after ? { expression, after } : undefined;
    },
    library: () => 'CLWB_INLINE long clwb_high(long a, long b) { return mul_hi(a, b); }',
  };
}
