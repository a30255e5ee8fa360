import type { DataDescription } from '../../../shared/data/model';
import { shapeIn } from '../../../shared/data/shape';
import { evaluate } from '../../../shared/expression/compile';
import { usesGpu } from '../../../shared/job/gpu';
import { paramScope } from '../../../shared/job/params';
import type { Job, Numeric } from '../../../shared/job/schema';
import type { JobEdit } from '../../../shared/problem';
import { volumeOf } from '../../../shared/sizes';
import { builtinType } from '../../../shared/types/builtin';
import type { ClType } from '../../../shared/types/model';
import { preview } from '../../job-names/preview';
import { onDevice } from '../../job-names/scope';
import { usesOf } from './rename';

type Values = Record<string, number>;

const SIDES = [/^(h|height|rows)\d*$/i, /^(w|width|cols|columns)\d*$/i];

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
function reshape(job: Job, name: string, wanted: readonly number[]): JobEdit[] {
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
    Number(
      preview(() =>
        String(evaluate(size, paramScope(onDevice({ params: { ...params, ...values } })))),
      ).hint,
    );
  if (shape.map((size) => valueOf(size)).join() === sizes.join()) return [];

  const pinned = (param: string) =>
    usesOf(job, 'param', param).some(
      ([table, other, key]) =>
        table === 'buffers' && other !== name && key === 'shape' && buffers[other!]?.init?.file,
    );
  const isFree = (param: string) =>
    (typeof params[param] === 'number' || usesGpu(params[param])) && !pinned(param);
  const values = shape.length === sizes.length && solve(shape, sizes, wanted, isFree, valueOf);
  if (!values) return [{ path: ['buffers', name, 'shape'], value: wanted }];
  return Object.entries(values).map(([param, value]) => ({ path: ['params', param], value }));
}

/** Fits a buffer to a file. One that is in use keeps its type, to which the file is converted. */
export function fitToFile(job: Job, name: string, file: DataDescription, type?: ClType): JobEdit[] {
  const isText = file.format === 'csv' || file.format === 'tsv';
  const unused = !usesOf(job, 'buffer', name).length;
  const adopted = unused && !isText ? builtinType(file.type ?? '') : undefined;
  const element = adopted ?? type;
  const shape = element && shapeIn(file, element);
  return [
    ...(adopted ? [{ path: ['buffers', name, 'type'], value: adopted.name }] : []),
    ...(!shape
      ? []
      : unused
        ? [{ path: ['buffers', name, 'shape'], value: shape }]
        : reshape(job, name, shape)),
  ];
}
