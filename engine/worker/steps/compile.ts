import type { Scope } from '../../../shared/expression/scope';
import { checkDependencies } from '../../../shared/job/dependencies';
import { stepKind, type Step, type StepKind } from '../../../shared/job/schema';
import { at } from '../../../shared/problem';
import { checkUserEvents } from '../../job/deadlock';
import { leastCommands } from '../../job/length';
import type { JobQueues } from '../job/queues';
import { stepScope } from './device-elements';
import { compileBarrier } from './kinds/barrier';
import { compileComplete } from './kinds/complete';
import { compileCopy } from './kinds/copy';
import { compileFill } from './kinds/fill';
import { compileFinish } from './kinds/finish';
import { compileLaunch } from './kinds/kernel';
import { compileMap, checkMappings } from './kinds/map';
import { compileMarker } from './kinds/marker';
import { compileMigrate } from './kinds/migrate';
import { compileRead } from './kinds/read';
import { compileRepeat } from './kinds/repeat';
import { compileSwap } from './kinds/swap';
import { compileTask } from './kinds/task';
import { compileUnmap } from './kinds/unmap';
import { compileUserEvent } from './kinds/user-event';
import { compileWait } from './kinds/wait';
import { compileWrite } from './kinds/write';
import type { Action, StepContext, StepCompiler } from './step';

const COMPILERS: { [Kind in StepKind]: StepCompiler<Kind> } = {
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
  migrate: compileMigrate,
  marker: compileMarker,
  barrier: compileBarrier,
  userEvent: compileUserEvent,
  complete: compileComplete,
  wait: compileWait,
  finish: compileFinish,
};

/** Refuses what only the whole list of a job's steps can show. */
export function checkSteps(steps: readonly Step[], scope: Scope, queues: JobQueues): void {
  leastCommands(steps, scope, ['steps']);
  checkDependencies(steps);
  checkUserEvents(steps, (name) => queues.isOutOfOrder(name));
  checkMappings(steps);
}

/** `context.path` leads to the list. */
export function compileSteps(steps: readonly Step[], context: StepContext): Action {
  const actions = steps.map((step, index): Action => {
    const path = [...context.path, index];
    const compile = COMPILERS[stepKind(step)] as (step: Step, context: StepContext) => Action;
    const scope = stepScope({ ...context, path });
    const action = at(path, () => compile(step, { ...context, scope, path }));
    return () => at(path, action);
  });
  return () => {
    for (const action of actions) action();
  };
}
