import { expect, test } from 'vitest';
import { useWorkbench } from '../../testing/workbench';
import { freshBuild } from '../tasks/build';
import { useGuesses } from './guesses';

const kernel = (body, more = '') =>
  `kernel void k(global const float *src, global float *dst, int step, int rows, int cols${more}) {\n${body}\n}`;
const copy = (channels) => `int x = get_global_id(0), y = get_global_id(1);
if (x < cols && y < rows) dst[y * step + ${channels} * x + ${channels - 1}] = src[y * step + x];`;

const app = useWorkbench('pocl');
const launch = () => app.view('launch');
const job = () => JSON.parse(app.text('k.clwb.json'));

test('guesses follow the body, and what the user has set stays, with a warning', async () => {
  await app.open({ 'k.cl': kernel('') }, 'k.cl');
  await freshBuild();
  app.type(kernel(copy(1)));
  await freshBuild();
  expect(job().steps[0]).toMatchObject({ global: ['W', 'H'], args: { step: 'W', rows: 'H' } });
  await launch().shows(/step = W.*length of a row/);

  await launch().set('Param H', '10');
  app.type(kernel(copy(3), ', float gain'));
  await freshBuild();
  expect(job()).toMatchObject({
    params: { H: 10 },
    buffers: { dst: { shape: ['H', '3 * W'] } },
    steps: [{ args: { step: '3 * W', gain: 2 } }],
  });

  await launch().set('Value of step', '3 * W + 0');
  app.type(kernel(copy(4), ', float gain'));
  await launch().shows(/With this value of step, .*Take the guess: 4 \* W/);
  expect(job().steps[0].args.step).toBe('3 * W + 0');
  expect(launch().element.textContent).not.toMatch(/step = /);

  await launch().set('Value of step', '2000');
  await expect.poll(() => job().buffers.dst.shape).toEqual(['H', 'step']);
  expect(job()).toMatchObject({ params: { H: 10, step: 2000 }, steps: [{ args: { step: 2000 } }] });
  expect(app.problems()).toEqual([]);
});

test('a job that the user wrote is left alone, and only warned about', async () => {
  const written = {
    version: 1,
    sources: ['k.cl'],
    buffers: { a: { type: 'float', shape: [64] }, b: { type: 'float', shape: [64] } },
    steps: [{ kernel: 'k', global: [8, 8], args: ['a', 'b', 8, 8, 8] }],
  };
  await app.open({ 'k.cl': kernel(copy(1)), 'k.clwb.json': written }, 'k.cl');
  await expect.poll(() => useGuesses.getState().inferred).toBeDefined();
  expect(app.problems()).toEqual([]);
  app.type(kernel(copy(1).replace('src[y', 'src[1 + y')));
  await expect.poll(() => app.problems()).toEqual([expect.stringContaining('past the end of src')]);
  expect(job()).toEqual(written);
});
