import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ProblemError } from '../problem';
import { compileExpression, evaluate, interpolate, scopeOf } from './compile';

const scope = scopeOf({ N: 1000, WG: 64 });

test.each([
  ['N / WG', 15.625],
  ['ceilDiv(N, WG)', 16],
  ['roundUp(N, WG)', 1024],
  ['1 + 2 * 3 << 1', 14],
  ['-2 ** 2', -4],
  ['2 ** 3 ** 2', 512],
  ['0xFFu + 1.5f + 1e3', 1256.5],
  ['(1 << 40 | 5) & ~1', 2 ** 40 + 4],
  ['N > WG && !0 ? max(1, 2, 3) : 0', 3],
  ['round(-2.5)', -3],
  ['-inf', -Infinity],
])('%s is %d', (text, value) => expect(evaluate(text, scope)).toBe(value));

test.each([
  ['', 'is empty'],
  ['N +', 'at the end'],
  ['wg', '"wg" is not defined. Did you mean "WG"?'],
  ['ceildiv(1, 2)', 'Did you mean "ceilDiv"?'],
  ['pow(2)', 'takes 2 values, not 1'],
  ['1,5', 'a comma for a point'],
  ['x[0]', 'reads a buffer'],
  ['constructor', 'is not defined'],
  ['N.toString()', 'only a function can be called'],
  ['0xFFFFFFFFFFFFFFFF', '53 bits'],
  ['('.repeat(65), 'levels deep'],
  ['1+'.repeat(3000), 'longer than'],
])('refuses case %#', (text, cause) => expect(() => evaluate(text, scope)).toThrow(cause));

test('counters and buffers are read at each evaluation', () => {
  let i = 0;
  const element = (_, lane) => (index) => (lane === 'at.y' ? 10 * index : NaN);
  const next = compileExpression('p[i + 1].at.y', { ...scopeOf({ i: () => i++ }), element });
  expect([next.constant, next(), next()]).toEqual([false, 10, 20]);
});

test('interpolates values as OpenCL C spells them', () => {
  expect(interpolate('${WG + 2} * ${1 / 0}', scope)).toBe('66 * INFINITY');
  expect(() => interpolate('${WG', scope)).toThrow('no closing }');
});

test('precedence and integer arithmetic agree with JavaScript on BigInt, folded or not', () => {
  const operand = fc.oneof(fc.nat(99).map(String), fc.constantFrom('N', '-N', '~N', '(N - 7)'));
  const tail = fc.array(fc.tuple(fc.constantFrom(...'+-*&|^'), operand), { maxLength: 5 });
  const agrees = fc.property(operand, tail, (first, rest) => {
    const text = [first, ...rest.flat()].join(' ');
    const exact = new Function('N', `return ${text.replace(/\d+/g, '$&n')}`)(300n);
    for (const N of [300, () => 300]) expect(BigInt(evaluate(text, scopeOf({ N })))).toBe(exact);
  });
  fc.assert(agrees, { seed: 1, numRuns: 500 });
});

test('any text gives a number or a problem', () => {
  const unit = fc.constantFrom(...'N01.ex+-*/<&!?:,()[]" ', 'min', '**', 'this', 'null');
  const total = fc.property(fc.string({ unit }), (text) => {
    let result;
    try {
      result = evaluate(text, scope);
    } catch (error) {
      return error instanceof ProblemError;
    }
    return typeof result === 'number';
  });
  fc.assert(total, { seed: 1, numRuns: 3000 });
});
