import { expect, test } from 'vitest';
import { overrunProblem } from './overrun';

test.each([
  [1023, /work-items\. Have those beyond the data do nothing/],
  [256, /If each writes an element of its own.*If not, look at how the index is computed/],
])('a guard is the sure cure only if the last work-item wrote last: index %d', (last, advice) => {
  const overrun = { buffer: 'x', length: 256, count: last - 255, first: 256, last, beyond: false };
  const step = { kernel: 'k', path: [], global: [1024], buffers: ['x'] };
  expect(overrunProblem(overrun, [step]).hints).toEqual([expect.stringMatching(advice)]);
});
