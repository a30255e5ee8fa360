import { type Kernel, NDRange } from '../../../native-bridge';
import type { LaunchStep, StepOf } from '../../../shared/job/schema';
import { findKernel, type KernelInfo } from '../../../shared/kernel';
import { violation } from '../../../shared/opencl/violation';
import { at } from '../../../shared/problem';
import type { Site } from '../job/recorder';
import { createKernel } from '../parameterless';
import { compileArguments } from './arguments';
import { compileIssuer, type Enqueue } from './command';
import { compileGeometry, type Geometry } from './geometry';
import type { Action, StepContext } from './step';
import { compileWork } from './work';

export interface Launch extends Geometry {
  readonly step: Pick<LaunchStep, 'args'>;
  readonly info: KernelInfo;
  readonly kernel: Kernel;
  readonly context: StepContext;
}

export type Launcher = (launch: Launch) => Enqueue;

/** `undefined` if the run is of another kernel alone. */
function prepareKernel(step: LaunchStep, key: 'kernel' | 'task', context: StepContext) {
  const { built, request, resources } = context.execution;
  const info = at([...context.path, key], () => findKernel(built.kernels, step.kernel));
  if (request.kernel !== undefined && request.kernel !== info.name) return undefined;
  // With a kernel object of its own, a step sets again only the arguments that have changed.
  const kernel = resources.own(createKernel(built.program, info.name));
  const setArguments = compileArguments(step, info, kernel, context);
  return { info, kernel, setArguments, issuer: compileIssuer(step, context) };
}

export function compileLaunch(step: LaunchStep, context: StepContext): Action {
  const prepared = prepareKernel(step, 'kernel', context);
  if (!prepared) return () => {};
  const { info, kernel, setArguments, issuer } = prepared;
  const geometry = compileGeometry(step, info, context);
  const countWork = compileWork(step, context);

  const sites = new Map<string, Site>();
  const current = () => {
    const { global, local, offset } = geometry();
    const key = `${global};${local}`;
    if (!sites.has(key)) sites.set(key, issuer.site({ label: info.name, global, local }));
    const range = new NDRange(global, local, offset);
    const launch = { step, info, kernel, context, global, local, offset };
    const enqueue: Enqueue = (queue, options) =>
      context.execution.launcher?.(launch)(queue, options) ?? queue.launch(kernel, range, options);
    return { site: sites.get(key)!, enqueue };
  };
  const fixed = geometry.constant ? current() : undefined;

  return () => {
    const { site, enqueue } = fixed ?? current();
    setArguments();
    countWork();
    issuer.issue(site, enqueue);
  };
}

export function compileTask(step: StepOf<'task'>, context: StepContext): Action {
  const prepared = prepareKernel({ ...step, kernel: step.task, global: [1] }, 'task', context);
  if (!prepared) return () => {};
  const { info, kernel, setArguments, issuer } = prepared;
  if (info.requiredWorkGroupSize?.some((size) => size > 1)) {
    const message = `A task is one work-item, but ${info.name} requires a work-group of ${info.requiredWorkGroupSize.join(' × ')}.`;
    violation('CL_INVALID_WORK_GROUP_SIZE', message, { path: [...context.path, 'task'] });
  }
  const site = issuer.site({ label: info.name, global: [1], local: [1] });
  const launch = { step, info, kernel, context, global: [1], local: [1] };
  const enqueue: Enqueue = (queue, options) =>
    context.execution.launcher?.(launch)(queue, options) ?? queue.task(kernel, options);
  return () => {
    setArguments();
    issuer.issue(site, enqueue);
  };
}
