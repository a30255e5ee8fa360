import { beforeEach, expect, test } from 'vitest';
import { applyJobEdits } from '../../../shared/job/edit';
import { parseJob } from '../../../shared/job/parse';
import { builtinType } from '../../../shared/types/builtin';
import { buildOf } from '../../../testing/builds';
import { Reconciler } from './reconcile';

const SCALE = `kernel void scale(global const float *x, global float *y, float gain) {
  y[get_global_id(0)] = gain * x[get_global_id(0)];
}`;
const PLOT = `kernel void plot(global int *image, int width) {
  image[get_global_id(1) * width + get_global_id(0)] = 1;
}`;

let reconciler: Reconciler;
let edited: string;
const rebuilt = (source, text = edited) => reconciler.rebuilt(text, buildOf(source));
const jobOf = (text): any => parseJob(text, 'job').job;

beforeEach(() => {
  reconciler = new Reconciler();
  edited = applyJobEdits(rebuilt(SCALE, ''), [
    { path: ['params', 'N'], value: 100 },
    { path: ['buffers', 'x', 'init'], value: { fill: 3 } },
    { path: ['steps', 0, 'args', 'gain'], value: 0.75 },
  ]).replace('0.75', '0.75 /* measured */');
});

test('a new body leaves the text alone', () => {
  expect(rebuilt(SCALE.replace('gain *', 'gain +'))).toBe(edited);
});

test('a new argument gets a default, and the edits stay', () => {
  const text = rebuilt(SCALE.replace('float gain', 'float gain, global float *z, int n'));
  const { params, buffers, steps } = jobOf(text);
  expect(text).toContain('0.75 /* measured */');
  expect(steps[0].args).toEqual({ x: 'x', y: 'y', gain: 0.75, z: 'z', n: 'N' });
  expect([params, buffers.x.init, buffers.z.shape]).toEqual([{ N: 100 }, { fill: 3 }, ['N']]);
});

test('a renamed kernel or argument keeps its values', () => {
  const text = rebuilt(SCALE.replace('scale', 'amplify'));
  expect(text).toBe(edited.replace('scale', 'amplify'));
  const { steps } = jobOf(rebuilt(SCALE.replace('scale', 'amplify').replaceAll('gain', 'k'), text));
  expect(steps[0].args).toEqual({ x: 'x', y: 'y', k: 0.75 });
});

test('a buffer follows the type of its argument', () => {
  const { buffers } = jobOf(rebuilt(SCALE.replace('const float', 'const int')));
  expect(buffers.x).toEqual({ type: 'int', shape: ['N'], init: { fill: 3 } });
});

test('another kernel pasted over gets a job of its own, and undoing that restores the edits', () => {
  const text = rebuilt(PLOT);
  expect(jobOf(text)).toEqual(jobOf(new Reconciler().rebuilt('', buildOf(PLOT))));
  expect(rebuilt(SCALE, text)).toBe(edited);
});

test.each([
  ['a new name', SCALE.replace('scale', 'amplify'), true],
  ['a new body', SCALE.replace('gain *', 'gain +'), true],
  ['another kernel', PLOT, false],
  ['another with the same arguments', SCALE.replace('scale', 'add').replace('n *', 'n +'), false],
])('after %s, whether the bytes and flops stay', (_, source, stay) => {
  const figures = ['bytes', 'flops'].map((key) => ({ path: ['steps', 0, key], value: 'N' }));
  const [{ bytes, flops }] = jobOf(rebuilt(source, applyJobEdits(edited, figures))).steps;
  expect([bytes, flops]).toEqual(stay ? ['N', 'N'] : [undefined, undefined]);
});

test('choosing another kernel and back restores the edits', () => {
  expect(rebuilt(PLOT + SCALE)).toBe(edited);
  const text = reconciler.choose(edited, ['steps', 0], 'plot');
  expect(jobOf(text).steps[0]).toMatchObject({ kernel: 'plot', global: ['W', 'H'] });
  expect(reconciler.choose(text, ['steps', 0], 'scale')).toBe(edited);
});

test("a broken job and a misspelt kernel are the user's to correct", () => {
  for (const text of [edited.slice(0, -5), edited.replace('scale', 'scael')]) {
    expect(rebuilt(PLOT, text)).toBe(text);
  }
});

test("the user's struct follows its fields, and an image goes with its argument", () => {
  const float = builtinType('float')!;
  const withArgs = (fields: string[], ...others) => {
    const build = buildOf(SCALE);
    const [x, y, gain] = build.kernels[0]!.args;
    const members = fields.map((name, i) => ({ name, offset: 4 * i, type: float }));
    const layout = {
      kind: 'struct',
      name: 'S',
      size: 4 * fields.length,
      align: 4,
      fields: members,
    };
    const args = [x, y, { ...gain, type: 'S', layout }, ...others];
    return { ...build, kernels: [{ ...build.kernels[0]!, args }] };
  };
  const image = { name: 'mask', type: 'image2d_t', kind: 'image', access: 'read' };
  const first = applyJobEdits(reconciler.rebuilt(edited, withArgs(['p', 'q'], image)), [
    { path: ['steps', 0, 'args', 'gain', 'p'], value: 9 },
  ]);
  expect(jobOf(first).buffers.mask).toMatchObject({ type: 'float4', image: { kind: 'image2d' } });

  const { steps, buffers } = jobOf(reconciler.rebuilt(first, withArgs(['p', 'alpha'])));
  expect(steps[0].args).toEqual({ x: 'x', y: 'y', gain: { p: 9, alpha: 2 } });
  expect(Object.keys(buffers)).toEqual(['x', 'y']);
});
