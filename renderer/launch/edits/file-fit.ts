import type { DataDescription } from '../../../shared/data/model';
import { evaluate } from '../../../shared/expression/compile';
import { paramScope } from '../../../shared/job/params';
import type { Job } from '../../../shared/job/schema';
import type { JobEdit } from '../../../shared/problem';
import { volumeOf } from '../../../shared/sizes';
import { builtinType } from '../../../shared/types/builtin';
import { lanesOf } from '../../../shared/types/lanes';
import type { ClType } from '../../../shared/types/model';
import { preview } from '../../job-names/preview';
import { usesOf } from './rename';

/** The file's shape in elements of the buffer's type, if it holds a whole number of them. */
function shapeIn(file: DataDescription, element: ClType): readonly number[] | undefined {
  const whole = (count: number) => (Number.isInteger(count) && count > 0 ? [count] : undefined);
  if (!file.shape) return whole(file.bytes / element.size);
  const stored = builtinType(file.type ?? '');
  const lanes = lanesOf(element).length;
  if (!stored || (file.format === 'png' && lanes > 1)) return file.shape;
  const scalars = [...file.shape, ...(stored.kind === 'vector' ? [stored.width] : [])];
  if (lanes === 1) return scalars.length ? scalars : [1];
  if (scalars.length > 1 && scalars.at(-1) === lanes) return scalars.slice(0, -1);
  return whole(volumeOf(scalars) / lanes);
}

/** A shape made of params changes through them, so that the launch and other buffers follow. */
function reshape(job: Job, name: string, wanted: readonly number[]): JobEdit[] {
  const { buffers = {}, params = {} } = job;
  const { shape, image } = buffers[name]!;
  const sizes = shape.length === 1 && !image ? [volumeOf(wanted)] : wanted;
  const now = preview(() => shape.map((size) => evaluate(size, paramScope(job))).join()).hint;
  if (now === sizes.join()) return [];

  const pinned = (param: string) =>
    usesOf(job, 'param', param).some(
      ([table, other, key]) =>
        table === 'buffers' && other !== name && key === 'shape' && buffers[other!]?.init?.file,
    );
  const values = new Map(shape.map((size, axis) => [String(size), sizes[axis]]));
  const throughParams =
    shape.length === sizes.length &&
    shape.map(String).every((param, axis) => {
      const free = typeof params[param] === 'number' && !pinned(param);
      return (free || params[param] === sizes[axis]) && values.get(param) === sizes[axis];
    });
  if (!throughParams) return [{ path: ['buffers', name, 'shape'], value: wanted }];
  return [...values].map(([param, value]) => ({ path: ['params', param], value }));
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
