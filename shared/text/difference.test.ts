import fc from 'fast-check';
import { expect, test } from 'vitest';
import { difference } from './difference';

test('replaces only what differs', () => {
  expect(difference('"N": 64,', '"N": 1024,')).toEqual({ start: 5, end: 6, text: '102' });
});

test('gives the new text, and never cuts a character or a line end in two', () => {
  const text = fc.string({ unit: fc.constantFrom('a', '\r\n', '😀', '😁', '🈀') });
  const whole = /^(?:a|\r\n|😀|😁|🈀)*$/u;
  const property = fc.property(text, text, (before, after) => {
    const { start, end, text } = difference(before, after);
    const pieces = [before.slice(0, start), text, before.slice(end)];
    expect(pieces.join('')).toBe(after);
    for (const piece of pieces) expect(piece).toMatch(whole);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
