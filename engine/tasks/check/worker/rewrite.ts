import { Buffer, type CommandOptions, type Queue, type Resources } from '../../../../native-bridge';
import { allSteps } from '../../../../shared/job/dependencies';
import { definitionOf, type Step } from '../../../../shared/job/schema';
import { deviceUses } from '../../../job/uses';
import type { Slot } from '../../../worker/job/buffer';

/** The names under which a kernel may meet memory that a transfer step has changed. */
export function transferTargets(steps: readonly Step[]): Set<string> {
  const changers = allSteps(steps).flatMap(({ step }) =>
    definitionOf(step).changes ? [step] : [],
  );
  if (changers.every((step) => 'swap' in step)) return new Set();
  return new Set(changers.flatMap(deviceUses).map(({ name }) => name));
}

/**
 * After a transfer to a part of a buffer, Oclgrind takes the rest for uninitialised. Writing the
 * whole again, as it is, prevents that. Gives the options for the command that is to follow.
 */
export function rewriteWhole(
  slots: readonly Slot[],
  queue: Queue,
  options: CommandOptions | undefined,
  events: Resources,
): CommandOptions | undefined {
  for (const { memory, byteLength } of slots) {
    if (!(memory instanceof Buffer)) continue;
    const bytes = new Uint8Array(byteLength);
    const read = events.own(queue.readBuffer(memory, bytes, options));
    options = { after: [events.own(queue.writeBuffer(memory, bytes, { after: [read] }))] };
  }
  return options;
}
