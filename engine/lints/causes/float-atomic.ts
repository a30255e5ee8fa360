import { inUse } from '../../clang/analysis';
import { isFloating, scalarOf } from '../../clang/types';
import { allNodes, errorsOf, isAt, topOf } from '../code';
import { insertBefore, type Subject } from '../finding';
import type { Cause } from './cause';

const RESULTS = new Map([
  ['add', 'was + value'],
  ['sub', 'was - value'],
  ['min', 'fmin(was, value)'],
  ['max', 'fmax(was, value)'],
]);

/** It compares bits, not floats, so a NaN can't keep it looping. It returns the old value. */
const loopFor = (name: string, space: string, result: string) => `\
static inline float ${name}(volatile __${space} float *target, float value) {
  volatile __${space} uint *bits = (volatile __${space} uint *)target;
  uint seen = *bits, expected;
  do {
    expected = seen;
    float was = as_float(expected);
    seen = atomic_cmpxchg(bits, expected, as_uint(${result}));
  } while (seen != expected);
  return as_float(seen);
}

`;

/** One cause for each operation and address space, with all its calls. */
export function floatAtomic({ analysis }: Subject): Cause[] {
  const calls = errorsOf(analysis).flatMap((error) => {
    const [, name, operation] = /call to '(atom(?:ic)?_(\w+))'/.exec(error.message) ?? [];
    const call =
      name &&
      allNodes(analysis).find(
        ({ kind, begin }) => kind === 'RecoveryExpr' && isAt(begin, error.place),
      );
    const pointer = call ? call.children[1]?.type : undefined;
    const target =
      pointer?.kind === 'pointer'
        ? pointer.target
        : pointer?.kind === 'array'
          ? pointer.element
          : undefined;
    if (!call || !isFloating(target) || !/^(?:global|local)$/.test(target!.space ?? '')) return [];
    return {
      error,
      call,
      name,
      operation: operation!,
      target: target!,
      key: `${operation} ${target!.text}`,
    };
  });
  return [...new Set(calls.map(({ key }) => key))].map((key) => {
    const group = calls.filter((one) => one.key === key);
    const { call, name, operation, target } = group[0]!;
    const result = target.kind === 'scalar' && target.name === 'float' && RESULTS.get(operation);
    let helper = `atomic_${operation}_float${target.space === 'local' ? '_local' : ''}`;
    while (analysis.declarations.some((declared) => declared.name === helper)) helper += '_';
    const tokens = group.map((one) => inUse(one.call.begin!));
    const cures = result &&
      tokens.every((token) => !!token) && {
        title: `Use a compare-and-swap loop, ${helper}`,
        edits: [
          insertBefore(topOf(call).begin!, loopFor(helper, target.space!, result)),
          ...tokens.map((token) => ({ token, text: helper })),
        ],
      };
    return {
      at: call.begin!,
      message: `${name} takes integers only, and this is a pointer to ${scalarOf(target)}.`,
      hints: [
        'A compare-and-swap loop does the same for floating point. It is slow where many work-items meet at one address, and the rounding of a sum depends on their order.',
      ],
      cures: cures ? [cures] : [],
      errors: group.map(({ error }) => error),
    };
  });
}
