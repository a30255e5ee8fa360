import { violation } from '../opencl/violation';
import type { JobPath } from '../problem';
import { quote } from '../text/quote';
import { valueAt } from './json';
import { type Step, stepKind, type StepKind } from './schema';

/** The keys under which each kind of step names the buffers that it uses on the device. */
const DEVICE_KEYS: Partial<Record<StepKind, readonly string[]>> = {
  kernel: ['args'],
  task: ['args'],
  swap: ['swap'],
  write: ['write'],
  read: ['read'],
  copy: ['copy', 'to'],
  fill: ['fill'],
  map: ['map'],
  migrate: ['migrate'],
};

const namesIn = (value: unknown): unknown[] =>
  value && typeof value === 'object' ? Object.values(value) : [value];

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
    for (const key of DEVICE_KEYS[stepKind(step)] ?? []) {
      const used = mapped.find((name) => namesIn(valueAt(step, [key])).includes(name));
      if (used) refuse(`${used} is still mapped here. Unmap it first.`, [...path, key]);
    }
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
