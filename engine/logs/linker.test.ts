import { expect, test } from 'vitest';
import { readLinkerLine } from './linker';

test.each([
  ['_Z3sinDh', /^sin is a built-in.*another device\.$/],
  ['twice', /^twice is used but has no definition\. Define it/],
])('only a function of the user is to be defined: %s', (symbol, advice) => {
  expect(readLinkerLine(`Cannot find symbol ${symbol} in kernel library`).hint).toMatch(advice);
});
