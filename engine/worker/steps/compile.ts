import type { Step, STEP_SCHEMAS } from '../../../shared/job/schema';
import { at, fail } from '../../../shared/problem';
import { compileLaunch } from './launch';
import { compileRepeat } from './repeat';
import type { Action, StepContext } from './step';
import { compileSwap } from './swap';

type Marker = keyof typeof STEP_SCHEMAS;
type Compiler<S> = (step: S, context: StepContext) => Action;

const COMPILERS: { [M in Marker]?: Compiler<Extract<Step, Record<M, unknown>>> } = {
  kernel: compileLaunch,
  repeat: (step, context) => compileRepeat(step, context, compileSteps),
  swap: compileSwap,
};

/** `context.path` leads to the list. */
export function compileSteps(steps: readonly Step[], context: StepContext): Action {
  const actions = steps.map((step, index): Action => {
    const path = [...context.path, index];
    const marker = (Object.keys(COMPILERS) as Marker[]).find((key) => key in step);
    if (!marker) return fail('input', 'This kind of step cannot run yet.', { path });
    const action = at(path, () =>
      (COMPILERS[marker] as Compiler<Step>)(step, { ...context, path }),
    );
    return () => at(path, action);
  });
  return () => {
    for (const action of actions) action();
  };
}
