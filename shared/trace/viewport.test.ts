import { expect, it } from 'vitest';
import { bringIntoView, confine, MIN_SPAN, padded, pan, spanOf, zoom } from './viewport';

const view = { from: 100, to: 500 };

it('zooms about the anchor, down to a limit', () => {
  expect(zoom(view, 2, 0.25)).toEqual({ from: 150, to: 350 });
  expect(spanOf(zoom(view, 1e9, 0.5))).toBe(MIN_SPAN);
});

it('stays inside its bounds', () => {
  const bounds = { from: 0, to: 1000 };
  expect(confine(pan(view, 0.5), bounds)).toEqual({ from: 300, to: 700 });
  expect(confine(pan(view, 9), bounds)).toEqual({ from: 600, to: 1000 });
  expect(confine(zoom(view, 0.1, 0), bounds)).toEqual(bounds);
});

it('gives an instant some width', () => {
  expect(spanOf(padded({ from: 7, to: 7 }, 0.5))).toBe(MIN_SPAN);
});

it('moves only for what is out of view', () => {
  expect(bringIntoView(view, { from: 490, to: 900 })).toBe(view);
  expect(bringIntoView(view, { from: 990, to: 1010 })).toEqual({ from: 800, to: 1200 });
  expect(bringIntoView(view, { from: 1000, to: 9000 })).toEqual({ from: 960, to: 1360 });
});
