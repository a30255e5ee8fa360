import { expect, test } from 'vitest';
import { DRIVERS } from '../../../testing/drivers';
import { useEngine, writeJob } from '../../../testing/engine';
import { exportAndRun, expectSameResults } from '../../../testing/export';
import { IMAGE_STEPS, counting, mad, SOURCE, zeros } from '../../../testing/step-jobs';

const { engine } = useEngine('pocl', 'oclgrind', 'rusticl');

const TRANSFERS = {
  params: { W: 4, H: 3 },
  buffers: {
    ...{ a: counting(6), b: zeros(6), seen: zeros(4), m: counting(4), n: zeros(4) },
    ...{ grid: counting('H', 'W'), small: zeros(3, 3), cube: counting(2, 2, 3), flat: zeros(9) },
    ...{ noise: zeros(8), late: { ...zeros(4), upload: false } },
  },
  steps: [
    { write: 'b', offset: 1, count: 2, data: { values: [70, 80] } },
    { read: 'b', count: 3, to: 'seen', toOffset: 1, blocking: true },
    { copy: 'a', offset: 4, to: 'b', toOffset: 3 },
    { fill: 'a', value: '-W', offset: 2 },
    { write: 'a', offset: 5 },
    { write: 'b', offset: 5, from: 'seen', fromOffset: 3 },
    { write: 'small', region: [2, 1], data: { expr: '20 + i + a[i]' } },
    { copy: 'grid', origin: [1, 'W - 2'], to: 'small', toOrigin: [1, 1] },
    { read: 'cube', origin: [0, 0, 1], to: 'flat', toOffset: 1 },
    {
      repeat: 'H',
      as: 'W',
      steps: [
        { write: 'grid', origin: ['W', 1], region: [1, 'W + 1'], from: 'a', fromOffset: 'W' },
      ],
    },
    { write: 'noise', count: 3, data: { random: [0, 1000] } },
    { write: 'noise', offset: 3, count: 2, data: { file: 'two.csv' } },
    {
      repeat: 3,
      as: 't',
      steps: [
        { write: 'noise', offset: '5 + t', count: 1, data: { random: [0, 1000], seed: 't' } },
      ],
    },
    { write: 'late', from: 'm' },
    mad('m', 10, 0),
    { map: 'm', offset: 2 },
    { unmap: 'm' },
    { write: 'n', from: 'm' },
    { map: 'm', access: 'write', count: 1 },
    { unmap: 'm' },
    { migrate: ['a', 'b'] },
    { marker: 'before' },
    { task: 'step_of', args: ['a', 5, 2] },
    { barrier: true },
    mad('b', 2, 1, { global: [2], local: [2], offset: [3] }),
  ],
};

const image = (type, shape, kind?, init?) => ({ type, shape, image: { kind }, init });

function boxIn(kind, shape, origin, region) {
  const [p, q, r, seen] = ['p', 'q', 'r', 'seen'].map((name) => `${name}_${kind}`);
  const full = image('int', shape, kind, { expr: 'i + 1' });
  return {
    buffers: { [p]: full, [q]: image('int', shape, kind), [r]: full, [seen]: zeros(...shape) },
    steps: [
      { read: p, origin, region, to: seen, toOrigin: origin },
      { write: q, origin, region, from: p, fromOrigin: origin },
      { map: r, origin, region, data: { expr: '-1 - i' } },
      { unmap: r },
    ],
  };
}
const BOXES = [
  boxIn('image1d', [5], [1], [3]),
  boxIn('image1d_array', [3, 4], [1, 1], [2, 2]),
  boxIn('image2d_array', [3, 2, 2], [1, 0, 1], [2, 2, 1]),
  boxIn('image3d', [3, 2, 2], [1, 1, 0], [2, 1, 2]),
];

const IMAGES = {
  buffers: {
    p: image('int4', [2, 3], undefined, { expr: 'i + 1' }),
    q: image('int4', [2, 3]),
    row: { type: 'int4', shape: [3] },
    seen: { type: 'int4', shape: [2, 3] },
    ...Object.assign({}, ...BOXES.map(({ buffers }) => buffers)),
  },
  steps: [
    ...IMAGE_STEPS,
    { repeat: 9, as: 't', until: 'q[4].w > 2', steps: [{ fill: 'q', value: 't', origin: [1, 1] }] },
    ...BOXES.flatMap(({ steps }) => steps),
  ],
};

const QUEUES = {
  buffers: { a: counting(4), b: counting(4), gated: zeros(4), chunk: zeros(4), out: zeros(12) },
  queues: { side: {}, io: { outOfOrder: true } },
  steps: [
    {
      repeat: 3,
      as: 't',
      steps: [
        { write: 'chunk', data: { expr: '4 * t + i' }, queue: 'io', id: 'up', after: ['down'] },
        mad('chunk', 2, 0, { id: 'work', after: ['up', 'work'] }),
        { read: 'chunk', to: 'out', toOffset: '4 * t', queue: 'io', id: 'down', after: ['work'] },
      ],
    },
    { wait: ['down'] },
    { repeat: 1e12, until: 'b[2] > 20', steps: [mad('b', 2, 0, { queue: 'side' })] },
    { finish: 'side' },
    { userEvent: 'go' },
    { write: 'gated', data: { fill: 7 }, after: ['go'] },
    mad('a', 10, 0, { after: ['go'] }),
    mad('a', 1, 1, { queue: 'side', id: 'first' }),
    { wait: ['first'] },
    { complete: 'go' },
    { finish: true },
  ],
};

const JOBS = { transfers: TRANSFERS, images: IMAGES, queues: QUEUES };

// The programs allow for Oclgrind's flush, and for rusticl's finish and its maps of images.
test.each([
  ['transfers', 'pocl'],
  ['images', 'pocl'],
  ['images', 'rusticl'],
  ['queues', 'pocl'],
  ['queues', 'oclgrind'],
  ['queues', 'rusticl'],
])('the exports use %s as the job does on %s', async (name, driver) => {
  const file = writeJob(SOURCE, JOBS[name], { 'two.csv': '5\n6\n' });
  await expectSameResults(engine, { file, device: DRIVERS[driver] });
});

test('a transfer that leaves its host copy ends the program', async () => {
  const steps = [{ repeat: 3, as: 't', steps: [{ read: 'a', to: 'b', toOffset: '4 * t' }] }];
  const file = writeJob(SOURCE, { buffers: { a: counting(4), b: zeros(8) }, steps });
  for (const run of await exportAndRun(engine, { file, device: DRIVERS.oclgrind })) {
    expect(run).toMatchObject({ status: 1, stderr: "4 elements from 8 on don't fit in 8.\n" });
  }
});
