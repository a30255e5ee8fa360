import { compileExpression, scopeOf } from '../../../shared/expression/compile';
import { wholeSize } from '../../../shared/job/params';
import type { RepeatStep, Step } from '../../../shared/job/schema';
import { at, type JobPath } from '../../../shared/problem';
import type { Slot } from '../job/buffers';
import { type ElementReader, withElements } from '../job/elements';
import type { Execution } from '../job/execution';
import type { Action, StepContext } from './step';

/** Reads one element from the device. The read is on the timeline, as it costs a real program too. */
function deviceReader(slot: Slot, { recorder }: Execution, path: JobPath): ElementReader {
  const { size } = slot.type;
  const site = recorder.site({ label: slot.name, bytes: size, path });
  const view = new DataView(new ArrayBuffer(size));
  return (index, element) => {
    recorder.record(site, recorder.queue.readBuffer(slot.memory!, view, { offset: index * size }));
    recorder.queue.finish();
    element.offset = 0;
    return view;
  };
}

export function compileRepeat(
  step: RepeatStep,
  { execution, scope: outer, path }: StepContext,
  compileSteps: (steps: readonly Step[], context: StepContext) => Action,
): Action {
  let pass = 0;
  const scope = step.as ? scopeOf({ [step.as]: () => pass }, outer) : outer;
  const [countPath, untilPath] = [
    [...path, 'repeat'],
    [...path, 'until'],
  ];
  const count = at(countPath, () => compileExpression(step.repeat, outer));
  const passes = () => at(countPath, () => wholeSize(count(), 'The number of passes', 0));
  if (count.constant) passes();

  const body = compileSteps(step.steps, { execution, scope, path: [...path, 'steps'] });
  const current = withElements(scope, execution.buffers, (slot) =>
    deviceReader(slot, execution, untilPath),
  );
  const until = at(untilPath, () => compileExpression(step.until ?? 0, current));

  return () => {
    const total = passes();
    for (pass = 0; pass < total; pass++) {
      body();
      if (at(untilPath, until)) break;
    }
  };
}
