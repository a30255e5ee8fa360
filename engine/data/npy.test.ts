import { execFileSync } from 'node:child_process';
import { beforeAll, expect, test } from 'vitest';
import { BODY, bufferOf, useDataFolder } from '../../testing/data';
import { describeFile } from './formats';

const { folder, path, load, save, put, bytes, objection } = useDataFolder();
const numpy = (code: string) =>
  execFileSync('/usr/bin/python3', ['-c', `import numpy as np\n${code}`], {
    cwd: folder,
    encoding: 'utf8',
  });
const upTo = (count: number) => Array.from({ length: count }, (_, i) => i);
const DTYPES = ['i1', 'u1', 'i2', 'u2', 'i4', 'u4', 'i8', 'u8', 'f2', 'f4', 'f8'];

beforeAll(() => {
  numpy(`
cube = np.arange(24).reshape(2, 3, 4)
for code in ${JSON.stringify(DTYPES)}:
    for end, mark in (('little', '<'), ('big', '>')):
        for order in 'CF':
            np.save(f'{code}-{end}-{order}', cube.astype(mark + code, order=order))
for major in (1, 2, 3):
    with open(f'v{major}.npy', 'wb') as f:
        np.lib.format.write_array(f, cube.astype('f4'), version=(major, 0))
np.save('wide', np.arange(600 * 501, dtype='>f4').reshape(600, 501).copy('F'))
np.save('xyz', np.arange(120000, dtype='f4').reshape(-1, 3))
np.save('xyz0', np.array([[1, 2, 3, 0], [4, 5, 6, 0]], 'f4'))
np.save('xyzw', np.array([[1, 2, 3, 0], [4, 5, 6, 7]], 'f4'))
np.save('pyopencl', np.array([(1, 2, 3, 9)], [(n, 'f4') for n in ('x', 'y', 'z', 'padding0')]))
np.save('bodies', np.array([(0.1, [1, 2, 3], 7), (0.2, [4, 5, 6], -8)], [('mass', '>f8'), ('pos', '<f4', 3), ('tag', 'i4')]))
np.save('others', np.zeros(2, [('weight', 'f8'), ('pos', 'f4', 3), ('tag', 'i1')]))
np.save('complex', np.array([1 + 2j, 3 - 4j], '>c8'))
np.save('flags', np.array([True, False]))
np.save('one', np.float32(2.5))
np.save('tenths', np.array([0.5, 0.1]))
np.save('huge', np.array([1e300]))
np.save('big', np.array([2**53 + 1, -1]))
np.save('words', np.array(['a']))
np.save('objects', np.array([{}]))
np.save('named', np.array([('sun', 0.5, '2020-01-01', [1, 2, 3], b'ab', 7)], [('name', 'U5'), ('mass', 'f8'), ('day', 'M8[D]'), ('pos', 'f4', 3), ('code', 'S3'), ('tag', 'i1')]))
np.save('pairs', np.array([(0, 5), (1, 6)], [('t', 'f4'), ('v', 'i4')]))
np.savez('stored', b=cube, turned=cube.astype('>f4', order='F'), labels=np.array(['a']))
np.savez_compressed('deflated', b=cube, turned=cube.astype('>f4', order='F'), labels=np.array(['a']))
np.savez_compressed('lone', np.arange(300000, dtype='f4'))
with open('archive.npy', 'wb') as f: np.savez(f, a=cube)
`);
});

test.each(DTYPES)('%s reads the same in either byte order and either axis order', (code) => {
  for (const form of ['little-C', 'little-F', 'big-C', 'big-F']) {
    const name = `${code}-${form}.npy`;
    const { type, shape } = describeFile({ path: path(name) });
    expect(shape).toEqual([2, 3, 4]);
    expect(load(name, bufferOf(type!, 2, 3, 4)).map(Number)).toEqual(upTo(24));
    expect(load(name, bufferOf('float4', 6))).toEqual(upTo(24));
  }
});

test.each([1, 2, 3])('version %i is read', (major) => {
  expect(load(`v${major}.npy`, bufferOf('float', 24))).toEqual(upTo(24));
});

test('arrays of many chunks keep their order', () => {
  expect(load('wide.npy', bufferOf('float', 600, 501)).every((v, i) => v === i)).toBe(true);
  expect(load('xyz.npy', bufferOf('float3', 40000)).every((v, i) => v === i)).toBe(true);
});

test('a 3-vector takes rows of three, or of four with nothing in the padding', () => {
  expect(load('xyz0.npy', bufferOf('float3', 2))).toEqual([1, 2, 3, 4, 5, 6]);
  expect(load('pyopencl.npy', bufferOf('float3', 1))).toEqual([1, 2, 3]);
  expect(() => load('xyzw.npy', bufferOf('float3', 2))).toThrow(/Element 1 has 7, .* padding/);
});

test('records go to the fields of their names', () => {
  expect(load('bodies.npy', bufferOf(BODY, 2))).toEqual([7, 1, 2, 3, 0.1, -8, 4, 5, 6, 0.2]);
  expect(load('bodies.npy', bufferOf('float3', 2), { columns: ['pos'] })).toEqual([
    1, 2, 3, 4, 5, 6,
  ]);
  expect(() => load('others.npy', bufferOf(BODY, 2))).toThrow(/has weight, .* has tag, pos.x/);
});

test('fields of text and dates are passed over, unless they are asked for', () => {
  expect(load('named.npy', bufferOf(BODY, 1))).toEqual([7, 1, 2, 3, 0.5]);
  expect(load('named.npy', bufferOf('double', 1), { columns: [2] })).toEqual([0.5]);
  expect(() => load('named.npy', bufferOf('int', 1), { columns: ['name'] })).toThrow(
    'The field "name" of named.npy has the dtype "<U5"',
  );
});

test('two fields for a list ask which, and the parts of a complex number do not', () => {
  expect(objection('pairs.npy', bufferOf('float', 2)).choices).toEqual([
    { columns: ['t'] },
    { columns: ['v'] },
  ]);
  expect(load('complex.npy', bufferOf('float', 4))).toEqual([1, 2, 3, -4]);
});

test.each(['stored.npz', 'deflated.npz'])('%s gives the array that is named', (name) => {
  const other = { ...bufferOf('int', 24), name: 'other' };
  expect(load(name, bufferOf('int', 24))).toEqual(upTo(24));
  expect(load(name, other, { member: 'turned' })).toEqual(upTo(24));
  expect(objection(name, other).choices).toEqual([
    { member: 'b' },
    { member: 'turned' },
    { member: 'labels' },
  ]);
  expect(() => load(name, other, { member: 'turnde' })).toThrow('Did you mean "turned"');
  expect(() => load(name, other, { member: 'labels' })).toThrow(
    `labels in ${name} holds the dtype`,
  );
  expect(describeFile({ path: path(name) }).members).toMatchObject([
    { member: 'b', type: 'long', shape: [2, 3, 4] },
    { member: 'turned', type: 'float' },
  ]);
  expect(() => load(put('cut.npz', bytes(name).subarray(0, 200)), other)).toThrow('is damaged');
});

test("an archive's only array needs no name", () => {
  expect(load('lone.npz', bufferOf('float', 300000)).every((v, i) => v === i)).toBe(true);
});

test('complex numbers, booleans and a lone scalar', () => {
  expect(load('complex.npy', bufferOf('float2', 2))).toEqual([1, 2, 3, -4]);
  expect(load('flags.npy', bufferOf('int', 2))).toEqual([1, 0]);
  expect(load('one.npy', bufferOf('double', 1))).toEqual([2.5]);
});

test('rounding takes consent, and never overflows', () => {
  expect(() => load('tenths.npy', bufferOf('float', 2))).toThrow(
    'tenths.npy holds 2 of double, and buffer b is 2 of float. Element 1 has 0.1, which float can\'t hold exactly. Add "round": true',
  );
  expect(load('tenths.npy', bufferOf('float', 2), { round: true })).toEqual([
    0.5,
    Math.fround(0.1),
  ]);
  expect(() => load('huge.npy', bufferOf('float', 1), { round: true })).toThrow(
    'too large for float',
  );
});

test.each([
  ['v1.npy', bufferOf('float', 23), 'holds 2 × 3 × 4 of float, but buffer b is 23 of float'],
  ['v1.npy', bufferOf('float', 25), '24 numbers for 25'],
  ['v1.npy', bufferOf('float', 4, 6), 'transposed'],
  ['tenths.npy', bufferOf('int', 2), '0.5, which is not a whole number'],
  ['big.npy', bufferOf('double', 2), "9007199254740993, which double can't hold"],
  ['big.npy', bufferOf('ulong', 2), '-1, which is outside the range of ulong'],
  ['words.npy', bufferOf('int', 1), 'dtype "<U1"'],
  ['objects.npy', bufferOf('int', 1), 'dtype "|O"'],
  ['archive.npy', bufferOf('int', 24), '.npz archive'],
  ['absent.npy', bufferOf('int', 1), 'no such file'],
])('%s is refused (%#)', (name, buffer, message) => {
  expect(() => load(name, buffer)).toThrow(message);
});

test('a file that was cut short is refused', () => {
  const name = put('cut.npy', bytes('v1.npy').subarray(0, -4));
  expect(() => load(name, bufferOf('float', 24))).toThrow('96 bytes, but has 92 bytes');
});

test('NumPy reads what is written', () => {
  save('a.npy', bufferOf('ulong', 1, 2), [2n ** 64n - 1n, 0n]);
  save('b.npy', bufferOf('half3', 2), [1, 2, 3, 4, 5, 0.5]);
  save('c.npy', bufferOf(BODY, 1), [-7, 1, 2, 3, 0.1]);
  save('d.npz', bufferOf('int', 70000), upTo(70000));
  const printed = numpy(`
assert (np.load('d.npz')['b'] == np.arange(70000)).all()
for name in 'ab':
    x = np.load(name + '.npy')
    print(x.dtype, x.tolist())
c = np.load('c.npy')
print(c.itemsize, [c[name].tolist() for name in c.dtype.names])`);
  expect(printed.trim().split('\n')).toEqual([
    'uint64 [[18446744073709551615, 0]]',
    'float16 [[1.0, 2.0, 3.0], [4.0, 5.0, 0.5]]',
    '48 [[-7], [[1.0, 2.0, 3.0]], [0.1]]',
  ]);
});
