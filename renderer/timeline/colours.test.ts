import { expect, it } from 'vitest';
import { layOut, traceOf } from '../../testing/trace';
import { coloursOf, KERNEL_TOKENS, shadesOf } from './colours';
import { mixOf, stripesOf } from './geometry/mix';

const launching = (...labels) => traceOf(labels.map((label) => ({ label, start: 0, end: 1 })));
const NAMES = [...'abcdefghijkl'];

it('gives each kernel its own colour while there are enough, whatever their order', () => {
  const names = NAMES.slice(0, KERNEL_TOKENS.length);
  const colours = coloursOf([launching(...names)]);
  expect(new Set(colours.values()).size).toBe(names.length);
  expect(coloursOf([launching(...names.reverse())])).toEqual(colours);
  expect([...coloursOf([launching(...NAMES)]).keys()].sort()).toEqual(NAMES);
});

it('keeps the colours of the main trace beside a second', () => {
  const alone = coloursOf([launching('k', 'l')]);
  const both = coloursOf([launching('k', 'l'), launching('a', 'b', 'c', 'k')]);
  expect([...both].slice(0, 2)).toEqual([...alone]);
  expect(new Set(both.values()).size).toBe(5);
});

it('mixes any stretch of a row exactly, and keeps a stripe for the rarest kernel', () => {
  const events = Array.from({ length: 1000 }, (_, i) => ({
    label: i === 500 ? 'rare' : 'ab'[i % 2],
    start: i * 10,
    end: i * 10 + (i % 7),
  }));
  const trace = traceOf(events);
  const [row] = layOut(trace).tracks[0].rows;
  const shades = shadesOf(trace, coloursOf([trace]));
  const [times, stripes] = [new Float64Array(3), new Uint8Array(3)];
  for (const [first, count] of [
    [3, 40],
    [31, 65],
    [64, 128],
    [7, 993],
  ]) {
    const part = events.slice(first, first + count);
    mixOf(row, shades, first, count, times);
    expect([...times]).toEqual(
      ['a', 'b', 'rare'].map((name) =>
        part.reduce(
          (sum, { label, start, end }) => sum + (label === name ? end - start + 1 : 0),
          0,
        ),
      ),
    );
  }
  stripesOf(times, 20, stripes);
  expect([stripes[0] + stripes[1], stripes[2]]).toEqual([19, 1]);
});
