import { expect, it } from 'vitest';
import { MAX_SCROLL_HEIGHT, scrollMap } from './scroll';

it('scrolls short content pixel for pixel', () => {
  const map = scrollMap(2200, 200);
  expect([map.scaled, map.height, map.offsetAt(123), map.scrollTopAt(500)]).toEqual([
    false,
    2200,
    123,
    500,
  ]);
  expect(scrollMap(44, 200).offsetAt(0)).toBe(0);
});

it('reaches both ends and the middle of three billion rows', () => {
  const map = scrollMap(3e9 * 22, 200);
  const end = MAX_SCROLL_HEIGHT - 200;
  expect(map.height).toBe(MAX_SCROLL_HEIGHT);
  expect([0, end / 2, end - 0.4].map(map.offsetAt)).toEqual([0, (66e9 - 200) / 2, 66e9 - 200]);
  expect(map.scrollTopAt(map.maxOffset)).toBeCloseTo(end);
});
