import { violation } from '../../../../shared/opencl/violation';
import type { StepCompiler } from '../step';
import { compileKernel } from './kernel';

export const compileTask: StepCompiler<'task'> = (step, context) => {
  const info = context.execution.programs.kernels.find(({ name }) => name === step.task);
  if (info?.requiredWorkGroupSize?.some((size) => size > 1)) {
    const message = `A task is one work-item, but ${info.name} requires a work-group of ${info.requiredWorkGroupSize.join(' × ')}.`;
    violation('CL_INVALID_WORK_GROUP_SIZE', message, { path: [...context.path, 'task'] });
  }
  const single = { ...step, kernel: step.task, global: [1], local: [1] };
  return compileKernel(single, 'task', context, (kernel) => (queue, options) => {
    return queue.task(kernel, options);
  });
};
