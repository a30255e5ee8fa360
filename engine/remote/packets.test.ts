import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PacketReader, packetsOf } from './packets';

test('bytes come through noise between packets, wherever the stream is cut', () => {
  const [sample] = packetsOf(Buffer.from('a packet inside a payload'));
  const payload = fc.oneof(fc.uint8Array({ maxLength: 10_000, size: 'max' }), fc.constant(sample));
  const noise = fc.oneof(fc.uint8Array(), fc.constant(sample.subarray(0, 5)));
  const cut = fc.oneof(fc.integer({ min: 3, max: 12 }), fc.integer({ min: 13, max: 9000 }));
  const property = fc.property(fc.array(payload), noise, cut, (payloads, between, size) => {
    const packets = payloads.flatMap((bytes) => [...packetsOf(Buffer.from(bytes))]);
    expect(packets.every(({ length }) => length <= 4096)).toBe(true);
    const stream = Buffer.concat(packets.flatMap((packet) => [between, packet]));
    const reader = new PacketReader();
    const read = [];
    for (let at = 0; at < stream.length; at += size) {
      read.push(reader.push(stream.subarray(at, at + size)));
    }
    expect(Buffer.concat(read).equals(Buffer.concat(payloads))).toBe(true);
  });
  fc.assert(property, { seed: 9, numRuns: 60 });
});
