import { encode } from 'fast-png';
import { expect, test } from 'vitest';
import { writeJob } from '../../testing/engine';
import { loadJob } from '.';

const FILES = {
  'p.png': encode({ width: 3, height: 2, data: new Uint8Array(24) }),
  't.csv': 'x,y,z\n1,2,3\n4,5,6\n',
  'r.bin': new Uint8Array(36),
  'a.mtx': '%%MatrixMarket matrix coordinate real symmetric\n3 3 2\n1 1 1\n3 1 2\n',
};
const load = (job, set?) =>
  loadJob({ request: { file: writeJob('', { steps: [], ...job }, FILES), set } });

test.each([
  ['uchar4', { file: 'p.png' }, [2, 3]],
  ['float', { file: 't.csv' }, [2, 3]],
  ['float3', { file: 't.csv' }, [2]],
  ['Point', { file: 't.csv' }, [2]],
  ['float', { file: 't.csv', columns: ['y'] }, [2]],
  ['int2', { file: 'r.bin', skip: 4 }, [4]],
  ['int', { file: 'a.mtx', member: 'indptr' }, [4]],
  ['float', { file: 'a.mtx', member: 'data' }, [3]],
])('%s from %j', (type, init, shape) => {
  expect(load({ buffers: { b: { type, init } } }).job.buffers.b.shape).toEqual(shape);
});

test('size gives that of a buffer or a file, and follows the params', () => {
  const buffers = {
    photo: { type: 'uchar4', init: { file: 'p.png' } },
    copy: { type: 'int', shape: ['size( photo,1 )', 'K + 1'] },
  };
  const params = {
    K: 1,
    A: 'size(photo)',
    B: 'size(copy)',
    C: "size('a.mtx', 1)",
    size: 5,
    D: 'size + 1',
  };
  expect(load({ params, buffers }, { K: '3' }).params).toMatchObject({ A: 6, B: 12, C: 3, D: 6 });
});

test.each([
  [{ buffers: { b: { type: 'int' } } }, /buffers.b needs "shape"/],
  [{ buffers: { b: { type: 'long', init: { file: 'r.bin' } } } }, /no whole number of long/],
  [{ buffers: { b: { type: 'Body', init: { file: 'r.bin' } } } }, /known only after a build/],
  [{ buffers: { b: { type: 'int', init: { file: 'lost.npy' } } } }, /Can't read .*lost.npy/],
  [{ buffers: { b: { type: 'int', shape: [4] } }, params: { N: 'size(b, 1)' } }, /no size\(b, 1\)/],
  [
    { buffers: { b: { type: 'int', shape: ['N'] } }, params: { N: 'size(b)' } },
    /depends on itself/,
  ],
  [{ params: { N: "size('r.bin')" } }, /no shape of its own/],
])('refuses %j', (job, message) => {
  expect(() => load(job)).toThrow(message);
});
