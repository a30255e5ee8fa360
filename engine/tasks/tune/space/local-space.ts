import type { DeviceDescription } from '../../../../shared/device/model';
import type { Scope } from '../../../../shared/expression/compile';
import { isRecord } from '../../../../shared/job/json';
import { launchesOf, type PlacedLaunch } from '../../../../shared/job/launches';
import type { Job, LaunchStep } from '../../../../shared/job/schema';
import { findKernel, type KernelInfo } from '../../../../shared/kernel';
import { at, fail } from '../../../../shared/problem';
import type { Axis, Configuration, Targets } from '../../../../shared/tune/model';
import { constantOf } from '../../../job/constant';
import type { Condition, Point, SpaceSpec } from './space';

export interface LocalSetting {
  readonly job: Job;
  readonly scope: Scope;
  readonly kernels: readonly KernelInfo[];
  readonly device: Pick<DeviceDescription, 'maxWorkGroupSize' | 'maxWorkItemSizes'>;
  /** The only kernel that runs. */
  readonly kernel?: string;
}

function sidesFor(global: number | undefined, most: number): number[] {
  const sides = Array.from({ length: most }, (_, i) => i + 1);
  const fits = (side: number) =>
    global === undefined ? Number.isInteger(Math.log2(side)) : global % side === 0;
  return sides.filter((side) => side === 1 || fits(side));
}

/**
 * A `__local` argument is sized for the job's own work-group. A larger group may overrun it and
 * still give the right result by luck, so it is tried only with an element for each work-item.
 */
function roomFor({ args = {}, local = [] }: LaunchStep, scope: Scope): number {
  const lengths = Object.values(args).flatMap((arg) =>
    isRecord(arg) ? (constantOf(arg.local, scope) ?? []) : [],
  );
  const own = local.reduce<number>((items, size) => items * (constantOf(size, scope) ?? 1), 1);
  return Math.max(own, Math.min(...lengths));
}

/** Launches of one kernel over one range share their local size. */
function groupsOf({ job, kernels, kernel }: LocalSetting) {
  const groups = new Map<string, { info: KernelInfo; launches: PlacedLaunch[] }>();
  for (const launch of launchesOf(job.steps)) {
    const { step, path } = launch;
    const info = at([...path, 'kernel'], () => findKernel(kernels, step.kernel));
    if (info.requiredWorkGroupSize || (kernel !== undefined && kernel !== info.name)) continue;
    const key = JSON.stringify([step.kernel, step.global]);
    groups.set(key, { info, launches: [...(groups.get(key)?.launches ?? []), launch] });
  }
  return [...groups.values()];
}

/** The valid local sizes of a job's launches, and those that the job gives now. */
export function localSpace(setting: LocalSetting) {
  const { device, scope } = setting;
  const groups = groupsOf(setting);
  if (!groups.length) {
    const hints = ['List the params to try: "tune": { "params": { "NAME": [1, 2, 4] } }.'];
    const message =
      'There is nothing to search: the job has no "tune" section, and no launch whose local size is free.';
    fail('input', message, { hints });
  }

  const axes: Axis[] = [];
  const conditions: Condition[] = [];
  const derived: ((point: Point) => number)[] = [];
  const own: Record<string, number> = {};
  const launches = groups.flatMap((group) => {
    const { info } = group;
    const { global, local } = group.launches[0]!.step;
    const namesakes = groups.filter((other) => other.info === info);
    const ordinal = namesakes.length > 1 ? `#${namesakes.indexOf(group) + 1}` : '';
    const prefix = groups.length > 1 ? info.name + ordinal : 'local';
    const rooms = group.launches.map(({ step }) => roomFor(step, scope));
    const most = Math.min(info.workGroupSize, device.maxWorkGroupSize, ...rooms);
    const sides = global.map((size, axis) => ({
      name: `${prefix}.${'xyz'[axis]}`,
      values: sidesFor(constantOf(size, scope), Math.min(most, device.maxWorkItemSizes[axis] ?? 1)),
    }));
    sides.forEach(({ name }, axis) => (own[name] = constantOf(local?.[axis], scope) ?? NaN));

    const first = axes.length;
    const items = (point: Point) =>
      sides.reduce((product, { values }, axis) => product * values[point[first + axis]!]!, 1);
    conditions.push({ depth: axes.push(...sides) - 1, holds: (point) => items(point) <= most });
    if (sides.length > 1) derived.push(items);
    const names = sides.map(({ name }) => name);
    return group.launches.map(({ path }) => ({ path: [...path, 'local'], axes: names }));
  });

  const spec: SpaceSpec = { axes, conditions, derived };
  const targets: Targets = { kind: 'local', launches };
  const current: Configuration | undefined = Object.values(own).includes(NaN) ? undefined : own;
  return { spec, targets, current };
}
