import { expect, test } from 'vitest';
import { likelyTiles } from './likely';
import { sourcesOfRun } from './sources';

const type = { kind: 'scalar', name: 'float', scalar: 'float', size: 4 };
const buffer = (name, more = {}) => ({ name, type, shape: [8], length: 8, output: false, ...more });
const out = (more = {}) => buffer('out', { output: true, ...more });
const [x, y] = [buffer('x'), buffer('y')];

test.each([
  ['x | out | out-x', [x, out()]],
  ['x | y | out', [x, y, out()]],
  ['x | out | out-out:expected', [x, y, out({ hasExpected: true })]],
  ['out:input | out | out-out:input', [x, out({ initialised: true })]],
  [
    'out:input | out | out-out:expected',
    [out({ initialised: true, hasExpected: true }), out({ name: 'other', initialised: true })],
  ],
  ['x | out', [buffer('x', { shape: [99], length: 99 }), out()]],
  ['out | out:input', [out()]],
])('the likely tiles are %s', (expected, buffers) => {
  const sources = sourcesOfRun({ resultId: 'run', buffers });
  const tiles = likelyTiles(sources[0], sources);
  expect(tiles.map((tile) => Object.values(tile).join('-')).join(' | ')).toBe(expected);
});

test('a previous run with rows and columns swapped is not offered', () => {
  const run = (shape) => ({ resultId: 'run', buffers: [out({ shape })] });
  const ids = (before) => sourcesOfRun(run([2, 4]), run(before)).map(({ id }) => id);
  expect(ids([2, 4])).toContain('out:previous');
  expect(ids([4, 2])).not.toContain('out:previous');
});
