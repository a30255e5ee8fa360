import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FenceFilter } from '../supervisor/fence';
import { encodeFrame, FrameReader } from './frames';
import { FENCE } from './messages';

const cuts = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });

function* pieces(bytes, sizes) {
  for (let at = 0, i = 0; at < bytes.length; i++) {
    yield bytes.subarray(at, (at += sizes[i % sizes.length]));
  }
}

test('messages survive a stream that is cut anywhere', () => {
  const message = fc.record(
    {
      text: fc.string({ unit: 'grapheme' }),
      number: fc.double(),
      big: fc.bigInt(),
      bytes: fc.uint8Array(),
      times: fc.array(fc.float64Array({ noNaN: true })),
    },
    { noNullPrototype: true },
  );
  const property = fc.property(fc.array(message), cuts, (messages, sizes) => {
    const reader = new FrameReader();
    const stream = Buffer.concat(messages.map(encodeFrame));
    expect([...pieces(stream, sizes)].flatMap((piece) => reader.push(piece))).toEqual(messages);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test('fences are counted and taken out of output that is cut anywhere', () => {
  const property = fc.property(fc.array(fc.string()), cuts, (texts, sizes) => {
    const filter = new FenceFilter();
    const stream = Buffer.concat(texts.flatMap((text) => [Buffer.from(text), FENCE]));
    const output = [...pieces(stream, sizes)].map((piece) => filter.push(piece));
    expect(Buffer.concat(output).toString()).toBe(texts.join(''));
    expect(filter.fences).toBe(texts.length);
  });
  fc.assert(property, { seed: 1 });
});
