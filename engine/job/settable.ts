import type { Job, LaunchStep } from '../../shared/job/schema';

/** An inferred job in which the scalar arguments among `names` are params, so that they can be set. */
export function withSettable(job: Job, names: readonly string[]): Job {
  const step = job.steps[0] as LaunchStep;
  const params = { ...job.params };
  const args = Object.entries(step.args ?? {}).map(([name, value]) => {
    const taken = Object.hasOwn(params, name) || Object.hasOwn(job.buffers ?? {}, name);
    const scalar = typeof value === 'number' || typeof value === 'string';
    if (taken || !scalar || !names.includes(name)) return [name, value];
    params[name] = value;
    return [name, name];
  });
  return { ...job, params, steps: [{ ...step, args: Object.fromEntries(args) }] };
}
