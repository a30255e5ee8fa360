import { compileIssuer } from '../command';
import { slotAt } from '../parts';
import type { StepCompiler } from '../step';

export const compileUnmap: StepCompiler<'unmap'> = (step, context) => {
  const slot = slotAt('unmap', step.unmap, context);
  const issuer = compileIssuer(step, context);
  const site = issuer.site({ label: slot.name });
  const { mappings } = context.execution;
  return () => {
    issuer.issue(site, (queue, options) => queue.unmap(mappings.get(slot)!, options));
    mappings.delete(slot);
  };
};
