import { compileEnqueuer } from '../command';
import { slotAt } from '../parts';
import type { StepCompiler } from '../step';

export const compileUnmap: StepCompiler<'unmap'> = (step, context) => {
  const slot = slotAt('unmap', step.unmap, context);
  const enqueuer = compileEnqueuer(step, context);
  const site = enqueuer.site({ label: slot.name });
  const { mappings } = context.execution;
  return () => {
    enqueuer.issue(site, (queue, options) => queue.unmap(mappings.get(slot)!, options));
    mappings.delete(slot);
  };
};
