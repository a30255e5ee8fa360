import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SourcePacker, SourceUnpacker } from './sources';

const build = ([text, header]) => ({
  method: 'build',
  params: { source: { text, headers: { 'a.h': header }, options: ['-w'] } },
});

test('every call arrives as it was, however little the relay may keep', () => {
  const text = fc.constantFrom('', '0', 'one', 'a longer text', 'another');
  const property = fc.property(fc.array(fc.tuple(text, text)), fc.nat(30), (programs, room) => {
    const [packer, unpacker] = [new SourcePacker(room), new SourceUnpacker()];
    const calls = programs.map(build);
    expect(calls.map((call) => unpacker.unpack(packer.pack(call)))).toEqual(calls);
  });
  fc.assert(property, { seed: 9 });
});
