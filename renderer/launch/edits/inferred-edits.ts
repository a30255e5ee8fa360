/** Brings what was inferred for one kernel into a job that exists. */
import { freeName } from '../../../shared/job/infer';
import type { Job, LaunchStep } from '../../../shared/job/schema';
import type { JobEdit } from '../../../shared/problem';
import { keysOf } from '../../job-names/names';
import { usesOf } from './rename';

/** The inferred launch, on the job's own buffers where they fit, and the edits that add the rest. */
export function adoptLaunch(job: Job, inferred: Job, current?: LaunchStep['args']) {
  const step = inferred.steps[0] as LaunchStep;
  const args: Record<string, unknown> = { ...(step.args as object) };
  const taken = [...keysOf(job, 'buffers'), ...keysOf(job, 'params')];
  const added: Job['buffers'] = {};
  Object.keys(args).forEach((arg, i) => {
    const buffer = args[arg] === arg ? inferred.buffers?.[arg] : undefined;
    if (!buffer) return;
    const fits = (name: unknown) => {
      const own = job.buffers?.[String(name)];
      return own?.type === buffer.type && !own.image === !buffer.image;
    };
    const existing = [Array.isArray(current) ? current[i] : current?.[arg], arg].find(fits);
    const name = freeName(arg, (candidate) => taken.includes(candidate) || candidate in added);
    args[arg] = existing ?? name;
    if (!existing) added[name] = buffer;
  });
  const launch = { ...step, args } as LaunchStep;
  const params = Object.entries(inferred.params ?? {}).filter(
    ([name]) =>
      !taken.includes(name) && usesOf({ buffers: added, steps: [launch] }, 'param', name).length,
  );
  const edits: JobEdit[] = [
    ...params.map(([name, value]) => ({ path: ['params', name], value })),
    ...Object.entries(added).map(([name, value]) => ({ path: ['buffers', name], value })),
  ];
  return { launch, edits };
}

/** Starts over. What the build needs stays: sources, options, defines and the params in them. */
export function resetEdits(job: Job, inferred: Job): JobEdit[] {
  const { defines, link, programs } = job;
  const needed = Object.entries(job.params ?? {}).filter(
    ([name]) => usesOf({ defines, link, programs, params: job.params }, 'param', name).length,
  );
  const params = { ...Object.fromEntries(needed), ...inferred.params };
  const tunable = Object.keys(job.tune?.params ?? {}).every((name) => Object.hasOwn(params, name));
  return [
    { path: ['params'], value: params },
    { path: ['buffers'], value: inferred.buffers },
    { path: ['queues'] },
    { path: ['steps'], value: inferred.steps },
    { path: ['expect'] },
    ...(tunable ? [] : [{ path: ['tune'] }]),
  ];
}
