import { Image } from '../../../native-bridge';
import type { Scope } from '../../../shared/expression/scope';
import type { JobPath } from '../../../shared/problem';
import type { Slot } from '../job/buffer';
import { withElements, type ElementReader } from '../job/elements';
import type { JobState, StepContext } from './step';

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

/** Lets expressions read buffers as they are on the device, each time that they are worked out. */
export const withDeviceElements = ({ execution, scope, path }: StepContext): Scope =>
  withElements(scope, execution.buffers, (slot) => deviceReader(slot, execution, path));

/** The same for any number of a step, where a name that is no buffer's is more likely a param's. */
export function stepScope(context: StepContext): Scope {
  const { element, ...names } = withDeviceElements(context);
  const { buffers } = context.execution;
  return { ...names, element: (name, lane) => buffers.find(name) && element!(name, lane) };
}
