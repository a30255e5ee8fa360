import { expect, test } from 'vitest';
import { problemsOf } from '../../shared/problem';
import { matchArguments } from './arguments';

const args = ['n', 'gain'].map((name) => ({ name, kind: 'value', layout: { kind: 'scalar' } }));

function refusal(given) {
  try {
    matchArguments({ given, kernel: { name: 'k', args } as never, buffers: [], path: [] });
  } catch (error) {
    return problemsOf(error)[0];
  }
}

test.each([
  [[1, 2, 3], 'Remove the last argument', true],
  [[2], 'Add gain = 1 (1 is a placeholder)', true],
  [{ n: 2 }, 'Add gain = 1 (1 is a placeholder)', false],
])('the fix for %j says what it guesses', (given, title, shifts) => {
  const { fixes, hints = [] } = refusal(given);
  expect(fixes).toMatchObject([{ title }]);
  expect(hints.join().includes('go to the wrong ones')).toBe(shifts);
});
