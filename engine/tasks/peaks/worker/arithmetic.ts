import { NDRange } from '../../../../native-bridge';
import type { Candidate, Microbenchmark, Harness } from './harness';
import type { ArithmeticShape } from './plan';
import { laneNumbers, laneSum, upTo, vector, word } from './vectors';

const ONE = { float: Float32Array.of(1), double: Float64Array.of(1) };
type Scalar = keyof typeof ONE;

/** Long enough to dwarf a launch, and far too short for a display driver's watchdog. */
const LAUNCH_NS = 5e6;
/** rusticl silently ends a loop at 65,535 passes. */
const MOST_PASSES = 2 ** 15;
/** A float counts exactly to twice this. */
const MOST_STEPS = 2 ** 23;
const STARTS = 1024;

const nameOf = (scalar: Scalar, { width, chains, depth }: ArithmeticShape) =>
  `${scalar}_${width}_${chains}_${depth}`;

/**
 * Every lane does `x = x * a + b` from a start of its own. The host passes 1 for both, so a lane
 * counts its own steps exactly, while the compiler can neither fold nor merge them.
 */
function sourceOf(scalar: Scalar, shape: ArithmeticShape): string {
  const { width, chains, depth } = shape;
  const [real, whole] = [vector(scalar, width), vector('uint', width)];
  const all = (text: (chain: number) => string, joint = ' ') => upTo(chains).map(text).join(joint);
  return `
__kernel void ${nameOf(scalar, shape)}(__global uint *sums, ${scalar} a, ${scalar} b, uint passes) {
  ${whole} start = (uint)(get_global_id(0) % ${STARTS}) + ${laneNumbers(width)};
  ${all((chain) => `${real} x${chain} = convert_${real}(start + ${chain * width});`)}
  for (uint pass = 0; pass < passes; pass++) {
    ${`${all((chain) => `x${chain} = x${chain} * a + b;`)}\n`.repeat(depth)}
  }
  ${whole} sum = ${all((chain) => `convert_${whole}(x${chain})`, ' + ')};
  sums[get_global_id(0)] = ${laneSum('sum', width)};
}`;
}

function prepare(harness: Harness, scalar: Scalar, shape: ArithmeticShape): Candidate {
  const { width, chains, depth } = shape;
  const { kernel, local } = harness.kernel(nameOf(scalar, shape), shape.local);
  const items = harness.runtime.device.computeUnits * harness.plan.groupsPerUnit * local;
  const [sums, range] = [harness.buffer(items * 4), new NDRange([items], [local])];
  let passes = 1;
  const run = () =>
    harness.time(kernel.setArgs(sums, ONE[scalar], ONE[scalar], word(passes)), range);

  // A second try, so that a compile or a stall is not taken for a long launch.
  const short = () => run() < LAUNCH_NS;
  const most = Math.min(MOST_PASSES, MOST_STEPS / depth);
  while (passes < most && (short() || short())) passes *= 2;

  const lanes = width * chains;
  const sumOf = (item: number) => lanes * ((item % STARTS) + passes * depth + (lanes - 1) / 2);
  return {
    method: `${chains} chains of ${vector(scalar, width)} multiply-adds`,
    amount: 2 * items * lanes * passes * depth,
    run,
    check: () => harness.verify(`${scalar} arithmetic`, sums, items, sumOf),
  };
}

export const arithmetic: Microbenchmark = {
  source: ({ arithmetic: shapes }, { device }) =>
    [
      '#pragma OPENCL FP_CONTRACT ON',
      ...shapes.map((shape) => sourceOf('float', shape)),
      ...(device.fp64 ? ['#pragma OPENCL EXTENSION cl_khr_fp64 : enable'] : []),
      ...(device.fp64 ? shapes.map((shape) => sourceOf('double', shape)) : []),
    ].join('\n'),

  measure(harness) {
    const of = (scalar: Scalar) => () => {
      const candidates = harness.plan.arithmetic.map((shape) => prepare(harness, scalar, shape));
      return { ...harness.fastest(candidates), coreShare: harness.coreShare(candidates[0]!) };
    };
    return { fp32: of('float'), ...(harness.runtime.device.fp64 && { fp64: of('double') }) };
  },
};
