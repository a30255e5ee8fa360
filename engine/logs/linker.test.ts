import { expect, test } from 'vitest';
import { readLinkerLine } from './linker';

test.each([
  ['_Z3sinDh', /^sin is a built-in.*another device\.$/],
  ['twice', /^twice is used but has no definition\. Define it/],
])('only a function of the user is to be defined: %s', (symbol, advice) => {
  expect(readLinkerLine(`Cannot find symbol ${symbol} in kernel library`).hint).toMatch(advice);
});

test("a function of the compiler's own is not the user's to define", () => {
  expect(readLinkerLine('Undefined external function: llvm.fshl.i32')).toMatchObject({
    message: 'Undefined external function: llvm.fshl.i32',
    hint: expect.stringMatching(/^The compiler made llvm.fshl.i32 from your code/),
  });
});
