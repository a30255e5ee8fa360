import { compileExpression } from '../../../../shared/expression/compile';
import { wholeSize } from '../../../../shared/job/params';
import type { LaunchStep } from '../../../../shared/job/schema';
import type { KernelInfo } from '../../../../shared/kernel';
import { at } from '../../../../shared/problem';
import type { Geometry } from '../../../rules/model';
import type { StepContext } from '../step';

const NAMES = { global: 'Global size', local: 'Local size', offset: 'Global offset' };

function compileField(key: keyof Geometry, step: LaunchStep, { scope, path }: StepContext) {
  const axes = step[key]?.map((size, axis) => {
    const where = [...path, key, axis];
    const value = at(where, () => compileExpression(size, scope));
    // How small it may be is for the launch rules to say.
    const whole = () => wholeSize(value(), NAMES[key], -Infinity);
    return { constant: value.constant, size: () => at(where, whole) };
  });
  return {
    constant: axes?.every((axis) => axis.constant) ?? true,
    sizes: () => axes?.map((axis) => axis.size()),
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
