import { SIZE_CALL, sizeName } from '../expression/size';
import { fail } from '../problem';
import { valueAt } from './json';
import type { Job, Numeric } from './schema';

/** What data files gave: by the name of a buffer that has no shape, or by a file's in single quotes. */
export type Shapes = Readonly<Record<string, readonly number[]>>;

/** Every call of `size` in a job. */
export const sizesAsked = (job: unknown) =>
  Array.from(JSON.stringify(job).matchAll(SIZE_CALL), ([, subject, axis]) => ({
    subject: subject!,
    axis: axis === undefined ? undefined : Number(axis),
  }));

/** The job with a shape for each buffer in `shapes`, and a param for each size that it asks for. */
export function withShapes(job: Job, shapes: Shapes): Job {
  const shapeOf = (subject: string) =>
    (valueAt(shapes, [subject]) ?? valueAt(job, ['buffers', subject, 'shape']) ?? []) as Numeric[];
  const sizes = sizesAsked(job).flatMap(({ subject, axis }) => {
    const shape = shapeOf(subject);
    const product = shape.length > 1 ? shape.map((size) => `(${size})`).join(' * ') : shape[0];
    const size = axis === undefined ? product : shape[axis];
    return size === undefined ? [] : [[sizeName(subject, axis), size] as const];
  });
  if (!sizes.length && !Object.keys(shapes).length) return job;
  const buffers = Object.entries(job.buffers ?? {}).map(([name, spec]) => [
    name,
    { ...spec, shape: shapeOf(name) },
  ]);
  return {
    ...job,
    params: { ...job.params, ...Object.fromEntries(sizes) },
    buffers: Object.fromEntries(buffers),
  };
}

export function checkShapes({ buffers = {} }: Job): void {
  for (const [name, { shape, init }] of Object.entries(buffers)) {
    if (shape.length || init?.file) continue;
    fail('input', `buffers.${name} needs "shape".`, { path: ['buffers', name, 'shape'] });
  }
}
