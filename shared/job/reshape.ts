import { evaluate } from '../expression/compile';
import { unlessRefused, type JobEdit } from '../problem';
import { volumeOf } from '../sizes';
import { usesGpu, withGpu } from './gpu';
import { paramScope } from './params';
import type { Job, Numeric } from './schema';

type Values = Record<string, number>;

const SIDES = [/^(h|height|rows)\d*$/i, /^(w|width|cols|columns)\d*$/i];

const namesIn = (sizes: unknown) => String(sizes).match(/[\p{L}_$][\p{L}\d_$]*/gu) ?? [];

/** The values that give a shape of products, such as `H, 3 * W`, these sizes. */
function solve(
  shape: readonly Numeric[],
  sizes: readonly number[],
  wanted: readonly number[],
  isFree: (param: string) => boolean,
  valueOf: (size: Numeric, values: Values) => number,
) {
  const values: Values = {};
  for (const [axis, size] of shape.entries()) {
    const params = String(size)
      .split('*')
      .map((factor) => factor.trim())
      .filter((factor) => isFree(factor) && !Object.hasOwn(values, factor));
    const [first, second] = params;
    if (second && wanted.length > 1) {
      for (const param of params) {
        const side = SIDES.findIndex((names) => names.test(param));
        if (side >= 0) values[param] = wanted[side]!;
      }
    } else if (first) {
      values[first] = sizes[axis]! / valueOf(size, { ...values, [first]: 1 });
    }
  }
  const right = shape.every((size, axis) => valueOf(size, values) === sizes[axis]);
  return right && Object.values(values).every(Number.isInteger) ? values : undefined;
}

/** A shape made of params changes through them, so that the launch and other buffers follow. */
export function reshape(job: Job, name: string, wanted: readonly number[]): JobEdit[] {
  const { buffers = {}, params = {} } = job;
  const { shape, image } = buffers[name]!;
  // It takes the shape of whatever file it reads.
  if (!shape.length) return [];
  // The file's last axes merge into the buffer's last.
  const last = shape.length - 1;
  const sizes =
    image || last >= wanted.length
      ? wanted
      : [...wanted.slice(0, last), volumeOf(wanted.slice(last))];
  const valueOf = (size: Numeric, values: Values = {}) =>
    unlessRefused(() =>
      evaluate(size, paramScope(withGpu({ params: { ...params, ...values } }, false))),
    ) ?? NaN;
  // A file has one size on every device.
  const varies = namesIn(shape).some((param) => usesGpu(params[param]));
  if (!varies && shape.map((size) => valueOf(size)).join() === sizes.join()) return [];

  // A param that sizes another file's buffer, itself or through other params, must stay.
  const pinned = new Set(
    Object.entries(buffers).flatMap(([other, spec]) =>
      other !== name && spec.init?.file ? namesIn(spec.shape) : [],
    ),
  );
  for (const param of pinned) for (const used of namesIn(params[param] ?? '')) pinned.add(used);
  const isFree = (param: string) =>
    (typeof params[param] === 'number' || usesGpu(params[param])) && !pinned.has(param);
  const values = shape.length === sizes.length && solve(shape, sizes, wanted, isFree, valueOf);
  if (!values) return [{ path: ['buffers', name, 'shape'], value: wanted }];
  return Object.entries(values).map(([param, value]) => ({ path: ['params', param], value }));
}
