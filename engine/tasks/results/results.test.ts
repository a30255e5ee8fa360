import { expect, it } from 'vitest';
import { RESULTS_GONE } from '../../../shared/results/model';
import { useEngine } from '../../../testing/engine';
import { askResult, readPage } from './results';

const { engine, run } = useEngine('pocl');

const KERNEL = `__kernel void add(__global int *out, int a) { out[get_global_id(0)] += a; }`;

async function added(a, length = 6, init = { expr: 'i' }) {
  const { resultId } = await run(KERNEL, {
    buffers: { out: { type: 'int', shape: [length], init } },
    steps: [{ kernel: 'add', global: [4], args: ['out', a] }],
  });
  return { resultId, buffer: 'out' };
}
const summaryOf = async (subject, context = {}) =>
  (await askResult(engine, { kind: 'summary', ...subject, lanes: [0] }, context))[0];

it('subtracts the input or another run', async () => {
  const [{ resultId }, last] = [await added(10), await added(3)];
  expect(await summaryOf(last)).toMatchObject({ min: 3, max: 6, maxAt: 3, sum: 27 });
  expect(await summaryOf({ ...last, baseline: 'input' })).toMatchObject({ max: 3, sum: 12 });
  expect(await summaryOf({ ...last, baseline: { resultId } })).toMatchObject({ min: -7, sum: -28 });
});

it('paints a raster, and leaves the gap after the last element clear', async () => {
  const area = {
    origin: 0,
    width: 4,
    height: 2,
    group: 1,
    x: 1,
    y: 1,
    step: 1,
    columns: 2,
    rows: 1,
  };
  const style = { lanes: [0], reduce: 'mean', range: [0, 25], colours: 'grey' };
  const pixels = await askResult(engine, { kind: 'raster', ...(await added(0)), area, ...style });
  expect([...pixels]).toEqual([51, 51, 51, 255, 0, 0, 0, 0]);
});

it('names the cause when there is nothing to subtract or to read', async () => {
  const [first, longer] = [await added(1), await added(1, 8)];
  const { resultId } = first;
  await summaryOf(first);
  await expect(summaryOf({ ...longer, baseline: { resultId } })).rejects.toThrow(
    'out is int[8], but was int[6] in the other run.',
  );
  await expect(summaryOf({ ...longer, baseline: 'expected' })).rejects.toThrow('expects nothing');
  await added(1);
  await expect(summaryOf(first)).rejects.toThrow(RESULTS_GONE);
});

it('serves a page and a run in the middle of a long query, and resumes a stopped one', async () => {
  const length = 2 ** 26;
  const large = await added(1, length, { fill: 2 });
  const order = [];
  const stop = new AbortController();
  await expect(
    summaryOf(large, { signal: stop.signal, onProgress: () => stop.abort() }),
  ).rejects.toThrow();

  const shares = [];
  const long = summaryOf(large, { onProgress: (share) => shares.push(share) });
  await Promise.all([
    long.then(() => order.push('query')),
    readPage(engine, { ...large, start: length - 1, count: 1 }).then(() => order.push('page')),
    added(1).then(() => order.push('run')),
  ]);
  expect(order).toEqual(['page', 'run', 'query']);
  expect(shares).toEqual([...shares].sort((a, b) => a - b));
  expect((await long).sum).toBe(2 * length + 4);
});
