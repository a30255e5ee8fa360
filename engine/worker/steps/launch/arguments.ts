import type { Kernel } from '../../../../native-bridge';
import type { LaunchStep } from '../../../../shared/job/schema';
import type { KernelInfo } from '../../../../shared/kernel';
import { at } from '../../../../shared/problem';
import { matchArguments } from '../../../rules/arguments';
import type { StepContext } from '../step';
import { BINDERS } from './binders';

/** Checks a launch's arguments. */
export function compileArguments(
  step: Pick<LaunchStep, 'args'>,
  info: KernelInfo,
  kernel: Kernel,
  context: StepContext,
) {
  const argsPath = [...context.path, 'args'];
  const buffers = context.execution.buffers.names;
  const matched = matchArguments({ given: step.args ?? {}, kernel: info, buffers, path: argsPath });
  const bound = matched.map(([key, value], index) => {
    const arg = info.args[index]!;
    const path = [...argsPath, key];
    const current = at(path, () => BINDERS[arg.kind](arg, value, { ...context, path }));
    let last: unknown;
    const update = () => {
      const next = current();
      if (next !== last) kernel.setArg(index, next);
      last = next;
    };
    const bytes = () =>
      arg.kind === 'local'
        ? (at(path, current) as { localBytes: number }).localBytes
        : (current.slot?.byteLength ?? 0);
    return { path, current, update, bytes };
  });
  return {
    /** Brings the kernel's arguments up to date. */
    set() {
      for (const { path, update } of bound) at(path, update);
    },
    /** For each argument, the buffer or image that it names. */
    slots: bound.map(({ current }) => current.slot),
    /** For each argument, the size of its buffer or of its `__local` memory in this pass. */
    bytes: () => bound.map(({ bytes }) => bytes()),
    values: () => bound.map(({ current }) => current()),
    constantBytes: !bound.some(({ current }) => current.resizes),
  };
}
