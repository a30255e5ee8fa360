import { NDRange, type Kernel } from '../../../../native-bridge';
import type { LaunchStep } from '../../../../shared/job/schema';
import { findBuiltKernel } from '../../../../shared/kernel';
import { at } from '../../../../shared/problem';
import { launchWarnings } from '../../../rules/launch';
import type { Geometry } from '../../../rules/model';
import type { LoggedStep } from '../../job/launch-log';
import type { CommandSite } from '../../job/recorder';
import { createKernel } from '../../parameterless';
import { compileEnqueuer } from '../command';
import { compileArguments } from '../launch/arguments';
import { compileGeometry } from '../launch/geometry';
import { compileRules, refusalOf } from '../launch/launch-rules';
import { compileWork } from '../launch/work';
import type { Enqueue, Action, StepContext, StepCompiler } from '../step';

/** Enqueues a launch whose sizes have passed the rules. */
type Command = (kernel: Kernel, geometry: Geometry) => Enqueue;

export function compileKernel(
  step: LaunchStep,
  key: 'kernel' | 'task',
  context: StepContext,
  command: Command,
): Action {
  const { execution } = context;
  const { built, request, resources } = execution;
  const path = [...context.path, key];
  const skipped = request.kernel !== undefined && request.kernel !== step.kernel;
  if (skipped && built.refused.includes(step.kernel)) return () => {};
  const info = at(path, () => findBuiltKernel(built, step.kernel, path));
  if (skipped) return () => {};
  // With a kernel object of its own, a step sets again only the arguments that have changed.
  const kernel = resources.own(createKernel(built.program, info.name));
  const args = compileArguments(step, info, kernel, context);
  const enqueuer = compileEnqueuer(step, context);
  const geometry = compileGeometry(step, info, context);
  const admit = compileRules(step, info, context);
  const countWork = compileWork(step, context);

  const sites = new Map<string, CommandSite>();
  const current = () => {
    const facts = admit(geometry(), args.bytes());
    const { global, local, offset } = facts;
    const sizes = `${global};${local}`;
    if (!sites.has(sizes)) sites.set(sizes, enqueuer.site({ label: info.name, global, local }));
    const launch = { step, info, kernel, context, global, local, offset };
    const direct = command(kernel, facts);
    const enqueue: Enqueue = (queue, options) => {
      try {
        return (execution.launcher?.(launch) ?? direct)(queue, options);
      } catch (error) {
        throw refusalOf(error, facts, execution);
      }
    };
    return { site: sites.get(sizes)!, enqueue, facts };
  };
  const fixed = geometry.constant && args.constantBytes ? current() : undefined;
  if (fixed) execution.warnings.push(...launchWarnings(fixed.facts));

  let logged: LoggedStep | undefined;
  return () => {
    const { site, enqueue, facts } = fixed ?? current();
    logged ??= execution.launches.begin(facts, args.slots);
    args.set();
    countWork();
    logged.last = enqueuer.issue(site, enqueue);
    logged.first ??= logged.last;
  };
}

export const compileLaunch: StepCompiler<'kernel'> = (step, context) => {
  return compileKernel(step, 'kernel', context, (kernel, { global, local, offset }) => {
    const range = new NDRange(global, local, offset);
    return (queue, options) => queue.launch(kernel, range, options);
  });
};
