import { NDRange, type Kernel } from '../../../../native-bridge';
import { buffersReadIn } from '../../../../shared/job/reads';
import type { LaunchStep } from '../../../../shared/job/schema';
import { findBuiltKernel, unqualified } from '../../../../shared/kernel';
import { at } from '../../../../shared/problem';
import { launchWarnings } from '../../../rules/launch';
import type { Geometry } from '../../../rules/model';
import type { LoggedStep } from '../../job/launch-log';
import type { CommandSite } from '../../job/recorder';
import { createKernel } from '../../parameterless';
import { compileEnqueuer, compileFixed } from '../command';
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
  const { programs, request, resources } = execution;
  const path = [...context.path, key];
  const skipped = request.kernel !== undefined && request.kernel !== step.kernel;
  if (skipped && programs.refused.includes(step.kernel)) return () => {};
  const info = at(path, () => findBuiltKernel(programs, step.kernel, path));
  if (skipped) return () => {};
  // With a kernel object of its own, a step sets again only the arguments that have changed.
  const { program } = programs.of(info.name).built;
  const kernel = resources.own(createKernel(program, unqualified(info.name)));
  const args = compileArguments(step, info, kernel, context);
  const enqueuer = compileEnqueuer(step, context);
  const geometry = compileGeometry(step, info, context);
  const admit = compileRules(step, info, context);
  const countWork = compileWork(step, context);

  const sites = new Map<string, CommandSite>();
  const current = (range: Geometry) => {
    const facts = admit(range, args.bytes());
    const { global, local, offset } = facts;
    const sizes = `${global};${local}`;
    if (!sites.has(sizes)) sites.set(sizes, enqueuer.site({ label: info.name, global, local }));
    const launch = { step, info, kernel, args, context, global, local, offset };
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
  const fixed = geometry.constant && args.constantBytes ? current(geometry()) : undefined;
  if (fixed) execution.warnings.push(...launchWarnings(fixed.facts));

  let logged: LoggedStep | undefined;
  // Where the data may leave no work, a marker keeps the step's place for those that wait for it.
  const idle = buffersReadIn(step.global).length
    ? compileFixed(step, `${info.name}: no work-items`, context, (queue, options) =>
        queue.marker(options),
      )
    : undefined;
  return () => {
    const range = fixed?.facts ?? geometry();
    if (idle && range.global.includes(0)) return idle();
    const { site, enqueue, facts } = fixed ?? current(range);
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
