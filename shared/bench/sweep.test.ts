import { expect, test } from 'vitest';
import { parseSweepValues, suggestSweep } from './sweep';

test.each([
  ['32, 64,128', [32, 64, 128]],
  ['1:4', [1, 2, 3, 4]],
  ['8:1:-3', [8, 5, 2]],
  ['0.1:0.3:0.1', [0.1, 0.2, 0.3]],
  ['2**10:2**14:x4', [1024, 4096, 16384]],
  ['1:1000:*10, 10, 7', [1, 10, 100, 1000, 7]],
  [suggestSweep(64), [16, 32, 64, 128, 256]],
  [suggestSweep(3), [3, 6, 12, 24, 48]],
  [suggestSweep(0), [0, 1, 2, 3, 4]],
])('reads the sweep %s', (text, values) => expect(parseSweepValues(text)).toEqual(values));

test.each([
  ['1,,2', /not a number/],
  ['1,024', /write 1024/],
  ['4:1', /never gets from 4 to 1/],
  ['1:4:0', /never gets/],
  ['0:8:x2', /never gets/],
  ['1:8:x1', /never gets/],
  ['1:8:x0', /never gets/],
  ['1:2:3:4', /Write a sweep as/],
  ['1:257', /at most 256/],
  ['1:1e15', /at most 256/],
  ['1:256, 0', /at most 256/],
  ['many', /many/],
])('refuses the sweep %s', (text, why) => expect(() => parseSweepValues(text)).toThrow(why));
