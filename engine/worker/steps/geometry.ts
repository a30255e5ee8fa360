import { compileExpression } from '../../../shared/expression/compile';
import { plural } from '../../../shared/format';
import { wholeSize } from '../../../shared/job/params';
import type { LaunchStep } from '../../../shared/job/schema';
import type { KernelInfo } from '../../../shared/kernel';
import { type ErrorName, violation } from '../../../shared/opencl/violation';
import { at } from '../../../shared/problem';
import type { StepContext } from './step';

export interface Geometry {
  readonly global: readonly number[];
  readonly local?: readonly number[];
  readonly offset?: readonly number[];
}

const FIELDS: Record<keyof Geometry, { what: string; least: number; error: ErrorName }> = {
  global: { what: 'Global size', least: 1, error: 'CL_INVALID_GLOBAL_WORK_SIZE' },
  // Oclgrind divides by a local size of 0.
  local: { what: 'Local size', least: 1, error: 'CL_INVALID_WORK_GROUP_SIZE' },
  offset: { what: 'Global offset', least: 0, error: 'CL_INVALID_GLOBAL_OFFSET' },
};

function compileField(key: keyof Geometry, step: LaunchStep, { scope, path }: StepContext) {
  const { what, least, error } = FIELDS[key];
  const sizes = step[key];
  if (sizes && sizes.length !== step.global.length) {
    violation(
      'CL_INVALID_WORK_DIMENSION',
      `${what} has ${plural(sizes.length, 'dimension')}, but global size has ${step.global.length}.`,
      { path: [...path, key] },
    );
  }
  const axes = sizes?.map((size, axis) =>
    at([...path, key, axis], () => compileExpression(size, scope)),
  );
  const check = (size: number) =>
    size < least
      ? violation(error, `${what} is ${size}, but must be at least ${least}.`)
      : wholeSize(size, what, least);
  return {
    constant: axes?.every((axis) => axis.constant) ?? true,
    sizes: () => axes?.map((size, axis) => at([...path, key, axis], () => check(size()))),
  };
}

/** The sizes of a launch. They vary from pass to pass only where they use a loop's counter. */
export function compileGeometry(
  step: LaunchStep,
  { requiredWorkGroupSize }: KernelInfo,
  context: StepContext,
): (() => Geometry) & { constant: boolean } {
  const global = compileField('global', step, context);
  const local = compileField('local', step, context);
  const offset = compileField('offset', step, context);
  const geometry = () => ({
    global: global.sizes()!,
    local: local.sizes() ?? requiredWorkGroupSize?.slice(0, step.global.length),
    offset: offset.sizes(),
  });
  return Object.assign(geometry, {
    constant: global.constant && local.constant && offset.constant,
  });
}
