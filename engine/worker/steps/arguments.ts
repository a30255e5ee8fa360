import type { Kernel } from '../../../native-bridge';
import { plural } from '../../../shared/format';
import type { ArgValue, LaunchStep } from '../../../shared/job/schema';
import type { KernelInfo } from '../../../shared/kernel';
import { violation } from '../../../shared/opencl/violation';
import { at, type JobPath } from '../../../shared/problem';
import { didYouMean } from '../../../shared/text/suggest';
import { BINDERS } from './binders';
import type { Action, StepContext } from './step';

/** The job's value for each parameter, in the kernel's order, and its key in the job. */
function matchArguments(
  given: NonNullable<LaunchStep['args']>,
  { name: kernel, args }: KernelInfo,
  path: JobPath,
): [string | number, ArgValue][] {
  const names = args.map((arg) => arg.name);
  const takes = `It takes ${names.join(', ') || 'none'}.`;
  if (Array.isArray(given) && given.length > args.length) {
    const message = `Kernel ${kernel} is given ${plural(given.length, 'argument')}. ${takes}`;
    violation('CL_INVALID_ARG_INDEX', message, { path: [...path, args.length] });
  }
  const unknown = Array.isArray(given)
    ? undefined
    : Object.keys(given).find((key) => !names.includes(key));
  if (unknown !== undefined) {
    const help = didYouMean(unknown, names) || ` ${takes}`;
    const message = `Kernel ${kernel} has no argument "${unknown}".${help}`;
    violation('CL_INVALID_ARG_INDEX', message, { path: [...path, unknown] });
  }

  const keys = args.map(({ name }, index) => (Array.isArray(given) ? index : name));
  const missing = args.filter((_, index) => !Object.hasOwn(given, keys[index]!));
  if (missing.length) {
    const list = missing.map(({ name, type }) => `"${name}" (${type})`).join(', ');
    violation('CL_INVALID_KERNEL_ARGS', `Kernel ${kernel} is given no value for ${list}.`, {
      path,
    });
  }
  return keys.map((key) => [key, (given as Record<string | number, ArgValue>)[key]!]);
}

/** Checks a launch's arguments. The action brings the kernel's arguments up to date. */
export function compileArguments(
  step: Pick<LaunchStep, 'args'>,
  info: KernelInfo,
  kernel: Kernel,
  context: StepContext,
): Action {
  const argsPath = [...context.path, 'args'];
  const setters = matchArguments(step.args ?? {}, info, argsPath).map(([key, value], index) => {
    const arg = info.args[index]!;
    const path = [...argsPath, key];
    const current = at(path, () => BINDERS[arg.kind](arg, value, { ...context, path }));
    let last: unknown;
    const update = () => {
      const next = current();
      if (next !== last) kernel.setArg(index, next);
      last = next;
    };
    return () => at(path, update);
  });
  return () => {
    for (const set of setters) set();
  };
}
