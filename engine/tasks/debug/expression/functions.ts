// The built-in functions that an expression may call.
import { didYouMean } from '../../../../shared/text/suggest';
import { builtinType } from '../../../../shared/types/builtin';
import { isInteger, type ScalarValue } from '../../../../shared/types/scalars';
import { binary, commonType, laneWise, tested } from './operators';
import {
  isLack,
  numbers,
  numericType,
  refuse,
  reinterpreted,
  widthOf,
  type Numbers,
  type Surroundings,
} from './value';

const WORK_ITEM =
  /^get_(?:(?:global|local|group)_id|(?:global|local)_size|num_groups|global_offset)$/;

type Builtin = (...operands: Numbers[]) => Numbers;

const sharedType = (operands: readonly Numbers[]) =>
  commonType(...operands.map(({ type }) => type));

const each = (apply: (...lanes: never[]) => ScalarValue) => ({
  count: apply.length,
  call: (...operands: Numbers[]) => laneWise(operands, sharedType(operands), apply),
});

const floating = (apply: (...lanes: number[]) => number) => ({
  count: apply.length,
  call(...operands: Numbers[]) {
    const type = sharedType(operands);
    if (isInteger(type.scalar)) refuse(`That function takes floating point, not ${type.name}.`);
    return laneWise(operands, type, apply);
  },
});

const testing = (test: (lane: number) => boolean) => ({
  count: 1,
  call: (operand: Numbers) => tested([operand], (lane: ScalarValue) => test(Number(lane))),
});

const signs = (all: boolean) => ({
  count: 1,
  call({ lanes }: Numbers) {
    const set = lanes.filter((lane) => Number(lane) < 0).length;
    return numbers(numericType('int'), [
      lanes.find(isLack) ?? (all ? set === lanes.length : set > 0),
    ]);
  },
});

function dot(a: Numbers, b: Numbers): Numbers {
  const { type, lanes } = binary('*', a, b);
  const terms = lanes.map((lane) => numbers(numericType(type.scalar), [lane]));
  return terms.reduce((sum, term) => binary('+', sum, term));
}

const least = (a: ScalarValue, b: ScalarValue) => (b < a || Number.isNaN(a) ? b : a);
const most = (a: ScalarValue, b: ScalarValue) => (b > a || Number.isNaN(a) ? b : a);
const SAME_NAMES = 'sqrt floor ceil trunc exp log log2 log10 sin cos tan atan atan2 pow'.split(' ');

const FUNCTIONS = new Map<string, { count: number; call: Builtin }>([
  ...SAME_NAMES.map((name) => [name, floating(Math[name as 'pow'])] as const),
  ...Object.entries({
    min: each(least),
    max: each(most),
    fmin: each(least),
    fmax: each(most),
    clamp: each((x: ScalarValue, low: ScalarValue, high: ScalarValue) => least(most(x, low), high)),
    abs: each((x: ScalarValue) => (x < 0 ? -x : x)),
    fabs: floating(Math.abs),
    isnan: testing(Number.isNaN),
    isinf: testing((x) => Math.abs(x) === Infinity),
    isfinite: testing(Number.isFinite),
    any: signs(false),
    all: signs(true),
    dot: { count: 2, call: dot },
    length: { count: 1, call: (a: Numbers) => floating(Math.sqrt).call(dot(a, a)) },
  }),
]);

/** `convert_float4` and `as_uint`. */
function conversion(name: string) {
  const [, how, target = ''] = /^(convert|as)_(\w+)$/.exec(name) ?? [];
  const type = builtinType(target);
  const call = ({ type: from, lanes }: Numbers) => {
    if (widthOf(type!) !== lanes.length || (how === 'as' && type!.size !== from.size))
      refuse(`${name} can't be evaluated for ${from.name}.`);
    const same = () => lanes.map((lane) => reinterpreted(lane, from.scalar, type!.scalar));
    return numbers(type!, how === 'as' ? same() : lanes);
  };
  return type && { count: 1, call };
}

export function callBuiltin(name: string, operands: Numbers[], around: Surroundings): Numbers {
  const asked = ({ lanes: [axis] }: Numbers) =>
    numbers(numericType('ulong'), [isLack(axis) ? axis : around.workItem(name, Number(axis))]);
  const found = WORK_ITEM.test(name)
    ? { count: 1, call: asked }
    : (FUNCTIONS.get(name) ?? conversion(name));
  if (!found) {
    const help = didYouMean(name, [...FUNCTIONS.keys()]);
    return refuse(
      `${name || 'That'} can't be called here: only some built-in functions can.${help}`,
    );
  }
  if (operands.length !== found.count)
    refuse(`${name} takes ${found.count}, not ${operands.length}.`);
  return found.call(...operands);
}
