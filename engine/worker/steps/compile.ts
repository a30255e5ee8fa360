import { type Step, stepKind, type StepKind, type StepOf } from '../../../shared/job/schema';
import { at } from '../../../shared/problem';
import { compileCopy } from './copy';
import { compileFill } from './fill';
import { compileLaunch, compileTask } from './launch';
import { compileMap, compileUnmap } from './map';
import * as ordering from './ordering';
import { compileRepeat } from './repeat';
import type { Action, StepContext } from './step';
import { compileSwap } from './swap';
import { compileRead, compileWrite } from './transfer';

type Compiler<S> = (step: S, context: StepContext) => Action;

const COMPILERS: { [Kind in StepKind]: Compiler<StepOf<Kind>> } = {
  kernel: compileLaunch,
  task: compileTask,
  repeat: (step, context) => compileRepeat(step, context, compileSteps),
  swap: compileSwap,
  write: compileWrite,
  read: compileRead,
  copy: compileCopy,
  fill: compileFill,
  map: compileMap,
  unmap: compileUnmap,
  migrate: ordering.compileMigrate,
  marker: ordering.compileMarker,
  barrier: ordering.compileBarrier,
  userEvent: ordering.compileUserEvent,
  complete: ordering.compileComplete,
  wait: ordering.compileWait,
  finish: ordering.compileFinish,
};

/** `context.path` leads to the list. */
export function compileSteps(steps: readonly Step[], context: StepContext): Action {
  const actions = steps.map((step, index): Action => {
    const path = [...context.path, index];
    const compile = COMPILERS[stepKind(step)] as Compiler<Step>;
    const action = at(path, () => compile(step, { ...context, path }));
    return () => at(path, action);
  });
  return () => {
    for (const action of actions) action();
  };
}
