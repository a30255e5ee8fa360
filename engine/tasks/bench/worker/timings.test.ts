import { expect, test } from 'vitest';
import { caveatsOf } from '../../../../shared/bench/text';
import { traceOf } from '../../../../testing/trace';
import { timingsIn } from './timings';

/** Two steps of one kernel, as in a scan: a large launch, and a small one that starts at `start`. */
function measured(start) {
  const paths = [0, 1].map((i) => ['steps', i]);
  const trace = traceOf([
    { path: paths[0], global: [1024], start: 0, end: 182_000 },
    { path: paths[1], global: [128], start, end: start + 40_000 },
  ]);
  const steps = new Map([
    ['steps[0]', { ns: 182_000, count: 1 }],
    ['steps[1]', { ns: 40_000, count: 1 }],
  ]);
  const pass = { ns: 222_000, steps };
  const work = paths.map((path) => ({ kernel: 'k', path, bytes: NaN, flops: NaN }));
  return timingsIn(Array(10).fill(pass), { pass, trace, work });
}

test('each step keeps its own time', () => {
  expect(measured(200_000).steps.map(({ medianNs }) => medianNs)).toEqual([182_000, 40_000]);
});

test('kernels that ran at once get a caveat', () => {
  const caveats = (start) => caveatsOf({ ...measured(start), clock: 'device' } as never);
  expect(caveats(200_000)).toEqual([]);
  expect(caveats(10_000)).toEqual([expect.stringMatching(/^Kernels ran at the same time/)]);
});
