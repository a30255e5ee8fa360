import { test } from 'vitest';
import { assemblyOf } from '../..';
import { useEngine, writeJob } from '../../../testing/engine';
import { expectSameResults } from '../../../testing/export';

const { engine } = useEngine('pocl');

const SOURCE = `
kernel void add(global int *x, int n) { x[get_global_id(0)] += n; }
kernel void flip(read_only image2d_t src, write_only image2d_t dst) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(dst, at, -read_imagef(src, at));
}`;
const ints = (length, more = {}) => ({ type: 'int', shape: [length], ...more });
const add = (name, n, global: unknown = 4, kernel = 'add') => ({
  kernel,
  global: [global],
  local: [1],
  args: [name, n],
});

test('views, pitches, SVM and numbers from buffers are exported', async () => {
  const image = (pitches, shape = [3, 2]) => ({
    type: 'float4',
    shape,
    image: pitches,
    init: { expr: 'i + 1' },
  });
  const job = {
    params: { EDGE: 32 },
    queues: { other: {} },
    buffers: {
      head: ints(4, { in: 'pool', init: { values: [5, 6, 7, 8] } }),
      pool: ints('2 * EDGE', { init: { expr: 'i' } }),
      tail: ints(4, { in: 'pool', offset: 'EDGE' }),
      bytes: { type: 'uchar', shape: ['8 * EDGE'], in: 'pool' },
      src: image({ rowPitch: 5 }),
      dst: image({ rowPitch: 'EDGE' }),
      cube: image({ rowPitch: 4, slicePitch: 16 }, [2, 3, 2]),
      line: { type: 'float4', shape: [2], image: { kind: 'image1d_buffer' }, in: 'floats' },
      floats: { type: 'float', shape: [8], init: { expr: 'i' } },
      x: ints(6, { svm: true, init: { expr: 'i' } }),
      y: ints(6, { svm: true }),
      z: ints(6, { svm: true }),
      mid: ints(2, { in: 'x', offset: 3 }),
      count: ints(1),
      starts: { type: 'int', init: { file: 'a.mtx', member: 'indptr' } },
    },
    steps: [
      add('starts', "size('a.mtx', 1)", 'size(starts) - 1'),
      add('tail', 5),
      { swap: ['head', 'tail'] },
      { kernel: 'flip', global: [2, 3], local: [1, 1], args: ['src', 'dst'] },
      { fill: 'cube', origin: [1, 1, 1], value: [1, 2, 3, 4] },
      { ...add('pool', 100, 'count[0]'), id: 'none' },
      { ...add('count', 'x[2]', 1), after: ['none'], queue: 'other' },
      { repeat: 'count[0]', steps: [add('mid', 'count[0]', 2), add('count', 1, 1)] },
      { copy: 'x', to: 'y', count: 'count[0]', toOffset: 1 },
      { fill: 'y', count: 1, value: 'mid[1]' },
      { map: 'y', offset: 1, count: 1, data: { fill: 8 } },
      { unmap: 'y' },
      { swap: ['y', 'z'] },
    ],
  };
  const files = { 'a.mtx': '%%MatrixMarket matrix coordinate pattern general\n2 5 1\n2 4\n' };
  await expectSameResults(engine, { file: writeJob(SOURCE, job, files) });
});

test('further programs, a link and a binary are exported', async () => {
  const buffers = { x: ints(4, { init: { expr: 'i' } }) };
  const { assembly } = await assemblyOf(engine, { file: writeJob(SOURCE, { steps: [] }) });
  const job = {
    sources: undefined,
    params: { G: 3 },
    programs: {
      made: { binary: 'k.bin' },
      scale: { sources: ['scale.cl'], defines: { GAIN: '${G}' }, link: ['gain.cl'] },
    },
    buffers,
    steps: [add('x', 1, 4, 'made.add'), add('x', 2, 4, 'scale.add')],
  };
  const files = {
    'k.bin': assembly!.binary,
    'gain.h': 'int gain(int x);',
    'gain.cl': '#include "gain.h"\nint gain(int x) { return x * GAIN; }',
    'scale.cl':
      '#include "gain.h"\nkernel void add(global int *x, int n) { x[get_global_id(0)] += gain(n); }',
  };
  await expectSameResults(engine, { file: writeJob('', job, files) });
});
