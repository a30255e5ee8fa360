import { scopeOf } from '../../../../shared/expression/compile';
import { launchesOf } from '../../../../shared/job/launches';
import { resolveParams } from '../../../../shared/job/params';
import { macroTextsOf } from '../../../../shared/job/programs';
import type { Job } from '../../../../shared/job/schema';
import { findKernel } from '../../../../shared/kernel';
import { constantOf } from '../../../job/constant';
import type { LocalSetting } from './local-space';

type Changes = Record<string, string>;

/** Whether anything but a local size follows the param: a macro, a `__local` array, a global size. */
function isFollowed(job: Job, name: string): boolean {
  const { steps, params = {} } = job;
  const others = JSON.stringify([Object.values(params), macroTextsOf(job), steps], (key, value) =>
    key === 'local' && Array.isArray(value) ? undefined : value,
  );
  return others.split(/\W+/).includes(name);
}

/** Such a param changes the problem, and a smaller problem is no faster solution. */
function sizesBuffers(job: Job, name: string, set: Changes): boolean {
  const shapesWith = (changes: Changes) => {
    const scope = scopeOf(resolveParams(job, { ...set, ...changes }));
    const sizes = Object.values(job.buffers ?? {}).flatMap(({ shape }) => shape);
    return String(sizes.map((size) => constantOf(size, scope)));
  };
  const own = resolveParams(job, set)[name]!;
  return [1, 2 * own].some((value) => shapesWith({ [name]: `${value}` }) !== shapesWith({}));
}

/**
 * The `tune` section that a job implies when its local sizes are params that more depends on.
 * To change the launch alone would leave the rest behind.
 */
export function tiedSizes(setting: LocalSetting, set: Changes = {}): Job['tune'] {
  const { job, scope, kernels, device, kernel } = setting;
  const isTied = (size: unknown): size is string =>
    typeof size === 'string' &&
    Object.hasOwn(job.params ?? {}, size) &&
    !Object.hasOwn(set, size) &&
    isFollowed(job, size) &&
    !sizesBuffers(job, size, set);

  const params: Record<string, number[]> = {};
  const where: string[] = [];
  for (const { step } of launchesOf(job.steps)) {
    const { local = [], global } = step;
    if (!local.some(isTied) || (kernel ?? step.kernel) !== step.kernel) continue;
    const most = findKernel(kernels, step.kernel).workGroupSize;
    const isFixed = (size: unknown) => constantOf(size, scope) !== undefined;
    local.forEach((size, axis) => {
      if (!isTied(size)) return;
      const powers = Array.from({ length: Math.log2(most) + 1 }, (_, i) => 2 ** i);
      params[size] = [...powers, constantOf(size, scope)!];
      where.push(`${size} <= ${device.maxWorkItemSizes[axis] ?? 1}`);
      if (isFixed(global[axis])) where.push(`(${global[axis]}) % ${size} == 0`);
    });
    if (local.every(isFixed))
      where.push(`${local.map((size) => `(${size})`).join(' * ')} <= ${most}`);
  }
  return where.length ? { params, where } : undefined;
}
