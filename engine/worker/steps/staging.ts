import { HostMemory } from '../../../native-bridge';
import type { Init } from '../../../shared/job/schema';
import { volumeOf } from '../../../shared/sizes';
import { fillMemory } from '../../data/chunks';
import { watchCounters } from '../../job/constant';
import type { Transfer } from '../../job/transfer';
import type { Slot } from '../job/buffer';
import { compileContents } from '../job/contents';
import type { RecordedEvent } from '../job/recorder';
import type { TransferPart } from './parts';
import type { StepContext } from './step';

/** Two let the host prepare one pass's data while the device takes the last. */
const STAGES = 2;

/** Host memory that holds a step's `data`. */
interface Stage {
  memory: HostMemory;
  /** The command that last took it. */
  user?: RecordedEvent;
}

const isFree = ({ user }: Stage) => !user || user.event.released || user.event.status <= 0;

/** Gives a step's `data` with no gaps. It is computed again only if it uses a loop's counter. */
export function compileData(data: Init, slot: Slot, part: TransferPart, context: StepContext) {
  const { buffers, recorder, resources, queues, warnings } = context.execution;
  const stages: Stage[] = [];
  resources.own({
    release() {
      // After a failure, the driver may still be reading.
      recorder.release();
      for (const { memory } of stages) memory.release();
    },
  });

  const scope = Object.assign(watchCounters(context.scope), {
    element: buffers.initialScope.element,
  });

  function freeStage(byteLength: number): Stage {
    if (stages.length >= STAGES && !recorder.gated && !isFree(stages[0]!)) {
      queues.flush();
      const { event, index } = stages[0]!.user!;
      recorder.waiting('clWaitForEvents', [index], () => event.wait());
    }
    const index = stages.findIndex(isFree);
    const [old] = index < 0 ? [] : stages.splice(index, 1);
    const fits = old?.memory.byteLength === byteLength;
    if (!fits) old?.memory.release();
    stages.push({ memory: fits ? old.memory : HostMemory.allocate(byteLength) });
    return stages.at(-1)!;
  }

  function stageFor({ box, region }: Transfer): Stage {
    const length = volumeOf(region);
    const byteLength = length * slot.type.size;
    const last = stages.at(-1);
    if (!scope.varies && last?.memory.byteLength === byteLength) return last;

    const whole = length === slot.length;
    const shape = box ? region.slice(0, slot.shape.length).reverse() : [length];
    const name = `this part of ${slot.name}`;
    const target = whole ? slot : { ...slot, name, shape, length, byteLength };
    const produce = compileContents(target, data, scope, {
      path: [...context.path, 'data'],
      warnings,
    });
    const stage = freeStage(byteLength);
    const fill = () => fillMemory(target, stage.memory, produce);
    recorder.working(`Make the data for ${slot.name}`, fill, context.path);
    return stage;
  }

  if (part.constant) stageFor(part());
  return stageFor;
}
