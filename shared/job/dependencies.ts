import { violation } from '../opencl/violation';
import { fail, formatPath, type JobPath } from '../problem';
import { quote } from '../text/quote';
import { didYouMean } from '../text/suggest';
import type { Step } from './schema';

export interface PlacedStep {
  readonly step: Step;
  readonly path: JobPath;
}

/** Every step, those inside repeats included, in the order of the file. */
export const allSteps = (steps: readonly Step[], base: JobPath = ['steps']): PlacedStep[] =>
  steps.flatMap((step, i) => [
    { step, path: [...base, i] },
    ...('steps' in step ? allSteps(step.steps, [...base, i, 'steps']) : []),
  ]);

export function idOf(step: Step): string | undefined {
  if ('userEvent' in step) return step.userEvent;
  return 'id' in step ? step.id : undefined;
}

/** The ids that a step waits for, on the device or on the host. */
export function awaitedBy(step: Step): readonly string[] {
  if ('wait' in step) return step.wait;
  return ('after' in step && step.after) || [];
}

/** Checks that each id names one step, which is enqueued by the time that it is waited for. */
export function checkDependencies(steps: readonly Step[]): void {
  const placed = allSteps(steps);
  const owners = new Map<string, PlacedStep & { order: number }>();
  placed.forEach(({ step, path }, order) => {
    const id = idOf(step);
    if (id === undefined) return;
    const first = owners.get(id);
    if (first) {
      const message = `The id ${quote(id)} already belongs to ${formatPath(first.path)}.`;
      fail('input', message, { path: [...path, 'userEvent' in step ? 'userEvent' : 'id'] });
    }
    owners.set(id, { step, path, order });
  });

  placed.forEach(({ step, path }, order) =>
    awaitedBy(step).forEach((id, i) => {
      const refuse = (message: string) =>
        violation('CL_INVALID_EVENT_WAIT_LIST', message, {
          path: [...path, 'wait' in step ? 'wait' : 'after', i],
        });
      const owner =
        owners.get(id) ??
        refuse(`No step has the id ${quote(id)}.${didYouMean(id, owners.keys())}`);
      const inOneLoop = path.length > 2 && owner.path[1] === path[1];
      if (owner.order < order || inOneLoop) return;
      refuse(
        owner.order === order
          ? `Step ${quote(id)} waits for itself.`
          : `This waits for ${quote(id)}, which comes later, at ${formatPath(owner.path)}. A step can wait only for one before it.`,
      );
    }),
  );
}
