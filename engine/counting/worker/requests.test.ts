import { expect, test } from 'vitest';
import { HARDWARE } from '../hardware';
import { bankPasses } from './requests';

const lanes = Array.from({ length: 32 }, (_, lane) => lane);

// Nsight Compute counted these conflicts for a warp on an H200.
test.each<[string, number, (lane: number) => number, number]>([
  ['floats, every second', 4, (lane) => 2 * lane, 1],
  ['floats, every third', 4, (lane) => 3 * lane, 0],
  ['four floats of one bank', 4, (lane) => (lane >> 3) * 32, 3],
  ['8 bytes, backwards', 8, (lane) => 31 - lane, 0],
  ['8 bytes, every second', 8, (lane) => 2 * lane, 2],
  ['8 bytes, in pairs', 8, (lane) => lane & ~1, 1],
  ['16 bytes, every fourth', 16, (lane) => 4 * lane, 12],
  ['16 bytes, in fours', 16, (lane) => (lane >> 2) * 8, 6],
])('a read of %s', (_, bytes, index, conflicts) => {
  const request = { lanes, offsets: lanes.map((lane) => bytes * index(lane)), bytes };
  const { passes, phases } = bankPasses(request, true, HARDWARE.nvidia);
  expect(passes - phases).toBe(conflicts);
});
