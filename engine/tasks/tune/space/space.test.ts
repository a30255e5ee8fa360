import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scopeOf } from '../../../../shared/expression/compile';
import { localSpace } from './local-space';
import { paramSpace } from './param-space';
import { Random } from './random';
import { Space } from './space';
import { tiedSizes } from './tied-sizes';

const range = (count) => Array.from({ length: count }, (_, i) => i + 1);
const configurations = (space) => space.points.map((point) => space.configuration(point));

function problemOf(job, set?) {
  try {
    paramSpace(job, set);
  } catch (error) {
    return error.problems[0];
  }
}

test('lists exactly the combinations that meet the conditions, through derived params too', () => {
  const values = fc.uniqueArray(fc.integer({ min: 1, max: 12 }), { minLength: 1, maxLength: 5 });
  const property = fc.property(values, values, values, fc.nat(60), (A, B, C, most) => {
    const params = { A: 1, B: 1, C: 1, MOST: most, AREA: 'A * C' };
    const tune = { params: { A, B, C }, where: ['AREA <= MOST', 'A % B == 0'] };
    const sorted = (list) => [...list].sort((a, b) => a - b);
    const wanted = sorted(A)
      .flatMap((A) => sorted(B).flatMap((B) => sorted(C).map((C) => ({ A, B, C }))))
      .filter(({ A, B, C }) => A * C <= most && A % B === 0);
    const space = new Space(paramSpace({ params, tune }));
    expect(configurations(space)).toEqual(wanted);
    expect(space.summary).toMatchObject({ valid: wanted.length, exact: true });
  });
  fc.assert(property, { seed: 1 });
});

test('a param that is set leaves the search, and values may be expressions', () => {
  const tune = { params: { A: ['N / 2', 4, 'N', 8], B: [1, 2] }, where: ['A * B <= 16'] };
  const space = new Space(paramSpace({ params: { N: 8, A: 1, B: 1 }, tune }, { B: '4' }));
  expect(space.axes).toEqual([{ name: 'A', values: [4, 8] }]);
  expect(configurations(space)).toEqual([{ A: 4 }]);
});

test.each([
  [{ params: { TILES: [1] } }, ['tune', 'params', 'TILES'], /not a param.*Did you mean/],
  [{ params: { TILE: ['1 / 0'] } }, ['tune', 'params', 'TILE', 0], /can't be tried as Infinity/],
  [{ params: { TILE: [1] }, where: ['1', 'WG > 1'] }, ['tune', 'where', 1], /"WG" is not defined/],
  [{ params: {} }, ['tune', 'params'], /nothing to search/],
])('refuses %j', (tune, path, message) => {
  const found = problemOf({ params: { TILE: 1 }, tune });
  expect(found).toMatchObject({ path, message: expect.stringMatching(message) });
});

const names = [...'ABCDEFGHI'];
const grid = (side, ...where) =>
  new Space(
    paramSpace({
      params: Object.fromEntries(names.map((name) => [name, 1])),
      tune: { params: Object.fromEntries(names.map((name) => [name, range(side)])), where },
    }),
  );

test('a billion points are sampled and estimated, not listed', () => {
  const space = grid(10, 'I <= 5');
  expect(space.points).toBeUndefined();
  expect(space.summary).toMatchObject({ size: 1e9, exact: false });
  expect(space.summary.valid / 5e8).toBeCloseTo(1, 1);
  const random = new Random(1);
  const drawn = range(100).map(() => space.configuration(space.sample(random, () => true)).I);
  expect(new Set(drawn)).toEqual(new Set(range(5)));
});

test('finds valid points that are too rare to hit by chance', () => {
  const rare = grid(100, 'A == B', 'C == D', 'E == F', 'G == H', 'I == 1');
  expect(rare.points).toBeUndefined();
  const { A, B, G, H, I } = rare.configuration(rare.sample(new Random(1), () => true));
  expect([A, G, I]).toEqual([B, H, 1]);
});

const locals = (steps, kernels) =>
  localSpace({
    job: { steps },
    scope: scopeOf({ N: 12 }),
    kernels,
    device: { maxWorkGroupSize: 64, maxWorkItemSizes: [64, 4, 4] },
  });

test("local sizes divide the range, within the kernel's and the device's limits", () => {
  const steps = [{ kernel: 'k', global: [10, 'N'], local: [2, 3] }];
  const { spec, current } = locals(steps, [{ name: 'k', workGroupSize: 8 }]);
  const sizes = configurations(new Space(spec)).map((sides) => Object.values(sides).join('x'));
  expect(sizes).toEqual(['1x1', '1x2', '1x3', '1x4', '2x1', '2x2', '2x3', '2x4', '5x1']);
  expect(current).toEqual({ 'local.x': 2, 'local.y': 3 });
});

test('launches alike share their axes, and a required size is left alone', () => {
  const launch = (kernel, size) => ({ kernel, global: [size] });
  const loop = { repeat: 2, as: 't', steps: [launch('a', 4), launch('a', '8 * (t + 1)')] };
  const { spec, targets, current } = locals(
    [launch('a', 4), launch('fixed', 8), loop],
    [
      { name: 'a', workGroupSize: 8 },
      { name: 'fixed', workGroupSize: 8, requiredWorkGroupSize: [8, 1, 1] },
    ],
  );
  expect(spec.axes).toEqual([
    { name: 'a#1.x', values: [1, 2, 4] },
    { name: 'a#2.x', values: [1, 2, 4, 8] },
  ]);
  expect(targets.launches.map(({ path, axes }) => `${path.join('.')} ${axes}`)).toEqual([
    'steps.0.local a#1.x',
    'steps.2.steps.0.local a#1.x',
    'steps.2.steps.1.local a#2.x',
  ]);
  expect(current).toBeUndefined();
});

test('a larger group is tried only where a __local argument has room for it', () => {
  const sides = (length) => {
    const steps = [{ kernel: 'k', global: [16], local: [2], args: [{ local: length }] }];
    return locals(steps, [{ name: 'k', workGroupSize: 8 }]).spec.axes[0].values;
  };
  expect([sides(1), sides(5)]).toEqual([
    [1, 2],
    [1, 2, 4],
  ]);
});

test('a local size that is a param is searched as one, if more than buffers follow it', () => {
  const tried = (args, shape) => {
    const params = { N: 12, WG: 3 };
    const steps = [{ kernel: 'k', global: ['N'], local: ['WG'], args }];
    const job = { params, steps, buffers: { x: { shape } } };
    const device = { maxWorkGroupSize: 8, maxWorkItemSizes: [8] };
    const kernels = [{ name: 'k', workGroupSize: 8 }];
    return tiedSizes({ job, scope: scopeOf(params), kernels, device });
  };
  const tune = tried([{ local: 'WG + 2' }], ['N']);
  expect(tune.params).toEqual({ WG: [1, 2, 4, 8, 3] });
  expect(new Space(paramSpace({ params: { N: 12, WG: 3 }, tune })).summary.valid).toBe(4);
  expect(tried([], ['N'])).toBeUndefined();
  expect(tried([{ local: 'WG' }], ['N / WG'])).toBeUndefined();
});

test('a sparse space is listed in full', () => {
  const product = names.join(' * ');
  expect(grid(12, `${product} == 4`).summary).toMatchObject({ valid: 9 + 36, exact: true });
  expect(grid(12, `4 % (${product}) == 0`).summary).toMatchObject({ valid: 55, exact: true });
  expect(grid(12, `${names.join(' + ')} <= 10 && A < 2`).summary).toMatchObject({
    valid: 9,
    exact: true,
  });
});

test('turning back early loses no combination, whatever the condition', () => {
  const operators = '+ - * / % ** << >> & < <= > == != && ||'.split(' ');
  const { condition } = fc.letrec((tie) => {
    const inner = tie('condition');
    return {
      condition: fc.oneof(
        { maxDepth: 4, depthSize: 'large' },
        fc.constantFrom('A', 'B', 'C', 'SUM', '0', '2', '0.5', 'inf'),
        fc
          .tuple(inner, fc.constantFrom(...operators), inner)
          .map((parts) => `(${parts.join(' ')})`),
        fc
          .tuple(inner, fc.constantFrom(...operators), inner)
          .map((parts) => `(${parts.join(' ')})`),
        fc
          .tuple(fc.constantFrom('-', '!', '~', 'sqrt', 'floor', 'abs', 'log2'), inner)
          .map(([f, a]) => `(${f}(${a}))`),
        fc.tuple(inner, inner, inner).map(([a, b, c]) => `(${a} ? ${b} : min(${c}, B, 3))`),
      ),
    };
  });
  const values = fc.uniqueArray(fc.integer({ min: -3, max: 5 }), { minLength: 1, maxLength: 3 });
  const property = fc.property(condition, values, values, values, (text, A, B, C) => {
    const params = { A: 1, B: 1, C: 1, SUM: 'A + C' };
    const spec = paramSpace({ params, tune: { params: { A, B, C }, where: [text as string] } });
    const conditions = spec.conditions.map((each) => ({ ...each, early: undefined }));
    expect(new Space(spec).points).toEqual(new Space({ ...spec, conditions }).points);
  });
  fc.assert(property, { seed: 1, numRuns: 600 });
});
