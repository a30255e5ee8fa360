import { expect, test } from 'vitest';
import { expressionAt } from './expression-at';

test.each([
  ['sum += tile[y][x + at[0]] * 2;', 'tile', 'tile[y][x + at[0]]'],
  ['sum += tile[y][x];', 'y', 'y'],
  ['m = bodies[id[0]].where.x;', 'where', 'bodies[id[0]].where'],
  ['if (next->taps[2])', 'taps', 'next->taps[2]'],
  ['dst[unfinished', 'dst', 'dst'],
])('in %s, %s stands for %s', (line, word, whole) => {
  const start = line.indexOf(word);
  expect(line.slice(...expressionAt(line, start, start + word.length))).toBe(whole);
});
