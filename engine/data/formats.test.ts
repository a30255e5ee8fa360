import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ProblemError } from '../../shared/problem';
import { BUILTIN_TYPES } from '../../shared/types/builtin';
import { lanesOf } from '../../shared/types/lanes';
import { SCALARS, viewOf } from '../../shared/types/scalars';
import { BODY, bufferOf, useDataFolder } from '../../testing/data';
import { writeInWorker } from './files';
import { describeFile } from './formats';
import { newPartialName } from './partial-files';

const { folder, load, save, put, bytes, path, objection } = useDataFolder();
const SETTINGS = { seed: 4, numRuns: 150 };

const NESTED = {
  ...BODY,
  size: 144,
  fields: [
    {
      name: 'pair',
      offset: 0,
      type: { kind: 'array', name: '', size: 96, align: 16, element: BODY, length: 2 },
    },
    {
      name: 'axes',
      offset: 96,
      type: {
        kind: 'array',
        name: '',
        size: 32,
        align: 16,
        element: BUILTIN_TYPES.get('int3'),
        length: 2,
      },
    },
    { name: 'x', offset: 128, type: BUILTIN_TYPES.get('half') },
  ],
};

/** A buffer of any type, with any bit patterns in it. */
const filled = fc
  .tuple(
    fc.oneof(fc.constantFrom(...BUILTIN_TYPES.values()), fc.constantFrom(BODY, NESTED)),
    fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 3 }),
  )
  .chain(([type, shape]) => {
    const buffer = bufferOf(type, ...shape);
    const size = buffer.length * type.size;
    return fc.uint8Array({ minLength: size, maxLength: size }).map((bits) => ({
      buffer,
      values: Array.from({ length: buffer.length }).flatMap((_, i) =>
        lanesOf(type).map(({ scalar, offset }) =>
          SCALARS[scalar].read(viewOf(bits), i * type.size + offset),
        ),
      ),
    }));
  });

test.each(['npy', 'npz', 'csv', 'tsv', 'bin'])(
  '.%s gives back what was saved, and to no other length',
  (extension) => {
    const name = `round.${extension}`;
    const property = fc.property(filled, ({ buffer, values }) => {
      save(name, buffer, values);
      expect(load(name, buffer)).toEqual(values);
      expect(() => load(name, bufferOf(buffer.type, buffer.length * 3))).toThrow(
        /holds .* but buffer b is/,
      );
    });
    fc.assert(property, { ...SETTINGS, numRuns: 80 });
  },
);

test('.png gives back what was saved', () => {
  const side = fc.integer({ min: 1, max: 9 });
  const types = fc.constantFrom('uchar', 'uchar2', 'uchar3', 'uchar4', 'ushort', 'ushort4', 'int');
  const property = fc.property(
    types,
    side,
    side,
    fc.infiniteStream(fc.nat(65535)),
    (type, height, width, levels) => {
      const buffer = bufferOf(type, height, width);
      const length = buffer.length * lanesOf(buffer.type).length;
      const values = [...levels.take(length)].map((level) =>
        type.includes('char') ? level % 256 : level,
      );
      save('round.png', buffer, values);
      expect(load('round.png', buffer)).toEqual(values);
    },
  );
  fc.assert(property, SETTINGS);
});

test.each(['npy', 'npz', 'csv', 'png'])(
  'a damaged .%s is read whole or refused with a reason',
  (extension) => {
    const buffer = bufferOf('uchar', 2, 3);
    save(`good.${extension}`, buffer, [1, 20, 3, 40, 5, 60]);
    const good = bytes(`good.${extension}`);
    const place = fc.nat(good.length - 1);
    const edits = fc.array(fc.tuple(place, fc.nat(127)), { maxLength: 3 });
    const property = fc.property(edits, fc.option(place, { freq: 2 }), (changes, end) => {
      const damaged = Buffer.from(good).subarray(0, end ?? undefined);
      for (const [at, byte] of changes) damaged[at] = byte;
      try {
        return load(put(`bad.${extension}`, damaged), buffer).length === 6;
      } catch (error) {
        return error instanceof ProblemError;
      }
    });
    fc.assert(property, { ...SETTINGS, numRuns: 250 });
  },
);

test('raw bytes may lack the padding, and follow a header', () => {
  const name = put('v.DAT', new Uint8Array([99, 1, 2, 3, 4, 5, 6]));
  expect(load(name, bufferOf('uchar3', 2), { skip: 1 })).toEqual([1, 2, 3, 4, 5, 6]);
  expect(() => load(name, bufferOf('uchar3', 2))).toThrow('takes 8 bytes, or 6 without padding');
});

test('the format is told by the name or by the job, and takes only its own options', () => {
  const [name, buffer] = [put('v.data', '5'), bufferOf('uchar', 1)];
  expect(() => load(name, buffer)).toThrow('does not tell the format');
  expect(load(name, buffer, { format: 'csv' })).toEqual([5]);
  expect(load(name, buffer, { format: 'raw' })).toEqual([53]);
  expect(() => load(name, buffer, { format: 'raw', decimal: ',' })).toThrow('does not apply');
});

test.each(['t.dat', 't.BIN', 't.raw', 't.out', 't.npy'])(
  'text in %s is not taken for bytes',
  (name) => {
    const buffer = bufferOf('float', 2, 2);
    const { severity, message, choices } = objection(put(name, '1.0 2.0\n3.0 4.0\n'), buffer);
    expect([severity, message]).toEqual(['error', expect.stringContaining('is text')]);
    expect(load(name, buffer, choices[0])).toEqual([1, 2, 3, 4]);
    expect(describeFile({ path: path(name) })).toMatchObject({ format: 'csv', shape: [2, 2] });
  },
);

test('text that may be meant as bytes stays bytes', () => {
  const digits = put('digits.dat', '1 2\n');
  expect(objection(digits, bufferOf('uchar', 4)).severity).toBe('warning');
  expect(load(digits, bufferOf('uint', 1), { format: 'raw' })).toEqual([0x0a322031]);
  expect(load(put('prose.dat', 'Call me Ishmael.'), bufferOf('uint', 4))).toHaveLength(4);
  expect(load(put('threes.dat', '3333'), bufferOf('uint', 1))).toEqual([0x33333333]);
});

test('a file is known by its contents under a name that misleads', () => {
  const buffer = bufferOf('int', 1, 2);
  for (const format of ['npy', 'npz', 'png']) {
    save(`real.${format}`, buffer, [1, 2]);
    for (const name of ['fake.bin', 'fake.csv', 'fake']) {
      expect(objection(put(name, bytes(`real.${format}`)), buffer).choices).toEqual([{ format }]);
    }
  }
  expect(load(put('skip.bin', bytes('real.npy')), buffer, { skip: 128 })).toEqual([1, 2]);
});

test.each([
  ['a.JPG', '\xff\xd8\xff\xe0', 'a JPEG picture, which is not supported. Convert it to .png.'],
  ['a.png', '\xff\xd8\xff\xe0', 'a JPEG picture, which is not supported'],
  ['a.csv', 'PK\x03\x04[Content_Types].xml', 'a spreadsheet, which is not supported'],
  ['a.csv.gz', '\x1f\x8b\x08', 'a compressed file, which is not supported'],
  ['a.h5', 'x', 'an HDF5 or netCDF file, which is not supported'],
])('%s is named as what it is', (name, lead, message) => {
  const buffer = bufferOf('uchar', lead.length);
  put(name, Buffer.from(lead, 'latin1'));
  expect(() => load(name, buffer)).toThrow(message);
  expect(() => describeFile({ path: path(name) })).toThrow(message);
  expect(load(name, buffer, { format: 'raw' })).toHaveLength(lead.length);
});

test('a save clears what a killed one left, and not what a live one writes', () => {
  const { pid } = spawnSync('true');
  const live = put(newPartialName(), 'half');
  const left = put(newPartialName().replace(`-${process.pid}-`, `-${pid}-`), 'half');
  save('next.npy', bufferOf('int', 1), [1]);
  expect([left, live].map(path).map(existsSync)).toEqual([false, true]);
});

test('a worker that is stopped in a save leaves nothing', async () => {
  const before = readdirSync(folder);
  const stopped = writeInWorker(path('big.npy'), async (partial) => {
    put(partial, 'half');
    throw new Error('Stopped.');
  });
  await expect(stopped).rejects.toThrow('Stopped.');
  expect(readdirSync(folder)).toEqual(before);
});

test('a save that fails leaves the folder as it was', () => {
  const before = readdirSync(folder);
  expect(() => save('flat.png', bufferOf('uchar', 1), [1])).toThrow('height × width');
  expect(readdirSync(folder)).toEqual(before);
});
