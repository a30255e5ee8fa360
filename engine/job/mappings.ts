import type { Step } from '../../shared/job/schema';
import { violation } from '../../shared/opencl/violation';
import type { JobPath } from '../../shared/problem';
import { quote } from '../../shared/text/quote';
import { deviceUses } from './uses';

function refuse(message: string, path: JobPath): never {
  return violation('CL_INVALID_OPERATION', message, { path });
}

/** Checks that each map has its unmap, and that the device leaves the buffer alone between them. */
export function checkMappings(
  steps: readonly Step[],
  base: JobPath = ['steps'],
  outer: readonly string[] = [],
): void {
  const open = new Map<string, JobPath>();
  steps.forEach((step, i) => {
    const path = [...base, i];
    const mapped = [...outer, ...open.keys()];
    const used = mapped.length && deviceUses(step).find(({ name }) => mapped.includes(name));
    if (used) refuse(`${used.name} is still mapped here. Unmap it first.`, [...path, used.key]);
    if ('steps' in step) checkMappings(step.steps, [...path, 'steps'], mapped);
    if ('map' in step) open.set(step.map, [...path, 'map']);
    if ('unmap' in step && !open.delete(step.unmap)) {
      const message = `${step.unmap} is not mapped by an earlier step in the same list.`;
      refuse(message, [...path, 'unmap']);
    }
  });
  for (const [name, path] of open) {
    const cure = `Add { "unmap": ${quote(name)} } after it, in the same list of steps.`;
    refuse(`${name} is never unmapped. ${cure}`, path);
  }
}
