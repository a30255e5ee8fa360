import { NDRange } from '../../../native-bridge';
import type { LaunchStep } from '../../../shared/job/schema';
import { findKernel } from '../../../shared/kernel';
import { at } from '../../../shared/problem';
import type { Site } from '../job/recorder';
import { createKernel } from '../parameterless';
import { compileArguments } from './arguments';
import { compileGeometry } from './geometry';
import type { Action, StepContext } from './step';

export function compileLaunch(step: LaunchStep, context: StepContext): Action {
  const { execution, path } = context;
  const { built, recorder, request, resources } = execution;
  const info = at([...path, 'kernel'], () => findKernel(built.kernels, step.kernel));
  if (request.kernel !== undefined && request.kernel !== info.name) return () => {};

  // With a kernel object of its own, a step sets again only the arguments that have changed.
  const kernel = resources.own(createKernel(built.program, info.name));
  const setArguments = compileArguments(step, info, kernel, context);
  const geometry = compileGeometry(step, info, context);

  const variants = new Map<string, { range: NDRange; site: Site }>();
  const currentVariant = () => {
    const { global, local, offset } = geometry();
    const key = `${global};${local};${offset}`;
    if (!variants.has(key)) {
      const site = recorder.site({ label: info.name, global, local, path });
      variants.set(key, { range: new NDRange(global, local, offset), site });
    }
    return variants.get(key)!;
  };
  const fixed = geometry.constant ? currentVariant() : undefined;

  return () => {
    const { range, site } = fixed ?? currentVariant();
    setArguments();
    recorder.record(site, recorder.queue.launch(kernel, range));
  };
}
