import { expect, test } from 'vitest';
import { builtinType } from '../../../shared/types/builtin';
import { fitToFile } from './file-fit';

function fit(buffer: any, file: any, { used = true, other = {} } = {}) {
  const job: any = {
    params: { N: 8, H: 8, W: 8, M: 'GPU ? 64 : 8' },
    buffers: { x: buffer, y: { type: 'float', shape: ['N'], ...other } },
    steps: used ? [{ read: 'x' }] : [],
  };
  const edits = fitToFile(job, 'x', { format: 'npy', ...file }, builtinType(buffer.type));
  return Object.fromEntries(edits.map(({ path, value }) => [path.at(-1), value]));
}

test.each([
  ['float', ['N'], { type: 'double', shape: [100] }, { N: 100 }],
  ['float', ['N'], { type: 'float', shape: [2, 4] }, {}],
  ['float', ['H', 'W'], { type: 'float', shape: [3, 5] }, { H: 3, W: 5 }],
  ['float', ['N', 'N'], { type: 'float', shape: [3, 5] }, { shape: [3, 5] }],
  ['float', ['M'], { type: 'float', shape: [8] }, { M: 8 }],
  ['float', [9], { format: 'csv', type: 'int', shape: [3, 2], columns: [...'tv'] }, { shape: [6] }],
  ['float', ['N + 1'], { type: 'float', shape: [3] }, { shape: [3] }],
  ['float', ['3 * N'], { format: 'png', type: 'uchar4', shape: [2, 5, 3] }, { N: 10 }],
  ['float', ['H', 'W', 3], { format: 'png', type: 'uchar4', shape: [2, 5, 3] }, { H: 2, W: 5 }],
  ['float', ['W * H * 4'], { format: 'png', type: 'uchar4', shape: [2, 5, 4] }, { H: 2, W: 5 }],
  ['float', ['H', 'W'], { format: 'png', type: 'uchar4', shape: [2, 5, 3] }, { H: 2, W: 15 }],
  ['float2', ['N'], { type: 'float', shape: [5, 4], columns: [...'txyz'] }, { N: 5 }],
  ['float3', ['N'], { type: 'float', shape: [7, 3] }, { N: 7 }],
  ['int2', ['N'], { format: 'raw', bytes: 40 }, { N: 5 }],
  ['int2', ['N'], { format: 'raw', bytes: 41 }, {}],
  ['int3', ['N'], { format: 'raw', bytes: 48 }, {}],
  ['float4', ['H', 'W'], { format: 'png', type: 'uchar', shape: [2, 4] }, { H: 2, W: 4 }],
])('a %s buffer of shape %j takes %j by %j', (type, shape, file, edits) => {
  expect(fit({ type, shape }, file)).toEqual(edits);
});

test('a param that sizes another file stays', () => {
  const other = { init: { file: 'y.npy' } };
  expect(fit({ type: 'float', shape: ['N'] }, { type: 'float', shape: [5] }, { other })).toEqual({
    shape: [5],
  });
});

test("a buffer that nothing uses takes the file's type, and leaves the params alone", () => {
  const edits = fit(
    { type: 'float', shape: ['N'] },
    { type: 'short', shape: [2, 3] },
    { used: false },
  );
  expect(edits).toEqual({ type: 'short', shape: [2, 3] });
});
