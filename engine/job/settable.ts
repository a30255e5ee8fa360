import type { Inferred } from '../../shared/job/guess';
import { resolveParams } from '../../shared/job/params';
import type { Job, LaunchStep } from '../../shared/job/schema';
import type { JobRequest } from '../../shared/task';

/** An inferred job in which the scalar arguments among `names` are params, so that they can be set. */
function withSettable(job: Job, names: readonly string[]): Job {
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

/** An inferred job with what the request sets, which is then no guess. */
export function withSet({ job, guesses }: Inferred, { set = {}, options }: JobRequest): Inferred {
  const names = Object.keys(set);
  const settable = withSettable(job, names);
  // For its errors, which speak of what is being set.
  resolveParams(settable, set);
  const given = names.map(
    (name) => [name, Number.isFinite(Number(set[name])) ? Number(set[name]) : set[name]!] as const,
  );
  const { version, sources, ...rest } = settable;
  const params = { ...rest.params, ...Object.fromEntries(given) };
  return {
    job: { version, sources, ...(options && { options }), ...rest, params },
    guesses: guesses.filter(
      ({ path }) => path[0] === 'buffers' || !names.includes(String(path.at(-1))),
    ),
  };
}
