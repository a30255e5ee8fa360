import { Image } from '../../../../native-bridge';
import { compileExpression } from '../../../../shared/expression/compile';
import { scopeOf } from '../../../../shared/expression/scope';
import { wholeSize } from '../../../../shared/job/params';
import type { RepeatStep, Step } from '../../../../shared/job/schema';
import { at, type JobPath } from '../../../../shared/problem';
import type { Slot } from '../../job/buffer';
import { withElements, type ElementReader } from '../../job/elements';
import type { Action, StepContext, JobState } from '../step';

function pixelAt({ extent: [width = 1, height = 1] }: Image, index: number): number[] {
  const row = Math.floor(index / width);
  return [index % width, row % height, Math.floor(row / height)];
}

/** Reads one element from the device. The read is on the timeline, as it costs a real program too. */
function deviceReader(slot: Slot, { recorder, queues }: JobState, path: JobPath): ElementReader {
  const { size } = slot.type;
  const site = recorder.site({ label: slot.name, bytes: size, path });
  const view = new DataView(new ArrayBuffer(size));
  return (index, element) => {
    const { queue } = recorder;
    const memory = slot.memory!;
    if (!queues.sequential) queues.finish();
    const event =
      memory instanceof Image
        ? queue.readImage(memory, view, { origin: pixelAt(memory, index), region: [1, 1, 1] })
        : queue.readBuffer(memory, view, { offset: index * size });
    recorder.record(site, event);
    recorder.waiting('clFinish', true, () => queue.finish(), path);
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
  const countPath = [...path, 'repeat'];
  const untilPath = [...path, 'until'];
  const count = at(countPath, () => compileExpression(step.repeat, outer));
  const passes = () => at(countPath, () => wholeSize(count(), 'The number of passes', 0));
  if (count.constant) passes();

  const body = compileSteps(step.steps, { execution, scope, path: [...path, 'steps'] });
  const current = withElements(scope, execution.buffers, (slot) =>
    deviceReader(slot, execution, untilPath),
  );
  const until = at(untilPath, () => compileExpression(step.until ?? 0, current));

  const commands = Math.max(1, step.steps.filter((inner) => !('repeat' in inner)).length);

  return () => {
    const total = passes();
    for (pass = 0; pass < total; pass++) {
      execution.spend(commands);
      body();
      if (step.until !== undefined && at(untilPath, until)) break;
    }
  };
}
