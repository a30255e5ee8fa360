import type { KernelTiming, Measurement } from '../../../../shared/bench/model';
import {
  rowsByKernel,
  rowsByStep,
  type LaunchRow,
  type StepWork,
} from '../../../../shared/trace/work';
import { isLaunch } from '../../../../shared/opencl/command-types';
import { formatPath } from '../../../../shared/problem';
import { volumeOf } from '../../../../shared/sizes';
import type { Command, Trace } from '../../../../shared/trace/model';
import type { Launches, Pass } from '../../../worker/sampling/sampler';
import { ratesOf, timingOf } from '../../../worker/sampling/timing';

/** One pass in full, with the work that its launches counted. */
export interface Counted {
  readonly pass: Pass;
  readonly trace: Trace;
  readonly work: readonly StepWork[];
}

export function launchesIn({ steps }: Pass, row: LaunchRow): Launches {
  const own = row.steps.flatMap((step) => steps.get(step) ?? []);
  const sum = (key: keyof Launches) => own.reduce((total, each) => total + each[key], 0);
  return { ns: sum('ns'), count: sum('count') };
}

/** For each step, the global sizes that it launched and its work-items in all. */
function rangesOf({ commands, command }: Trace) {
  const counts = new Map<Command, number>();
  for (const index of command)
    counts.set(commands[index]!, (counts.get(commands[index]!) ?? 0) + 1);
  const ranges = new Map<string, { sizes: string[]; items: number }>();
  for (const [launch, count] of counts) {
    if (!isLaunch(launch)) continue;
    const step = formatPath(launch.path!);
    if (!ranges.has(step)) ranges.set(step, { sizes: [], items: 0 });
    const range = ranges.get(step)!;
    range.sizes.push(`${launch.global}`);
    range.items += count * volumeOf(launch.global!);
  }
  return ranges;
}

/** Whether two kernels ran at once for long enough to matter. */
function overlaps({ commands, command, start, end }: Trace, kernelNs: number): boolean {
  const launched = commands.map(isLaunch);
  const events = [...command.keys()].filter((i) => launched[command[i]!]);
  let [covered, reached] = [0, -Infinity];
  for (const i of events.sort((a, b) => start[a]! - start[b]!)) {
    covered += Math.max(0, end[i]! - Math.max(reached, start[i]!));
    reached = Math.max(reached, end[i]!);
  }
  return covered < 0.9 * kernelNs;
}

/** The figures of each kernel and, where several steps launch one, of each step. */
export function timingsIn(
  passes: readonly Pass[],
  counted: Counted,
): Pick<Measurement, 'kernels' | 'steps' | 'overlapped'> {
  const ranges = rangesOf(counted.trace);
  function timingFor(row: LaunchRow): KernelTiming[] {
    // A loop with `until` may launch a kernel more often in one pass than in another.
    const runs = passes.map((pass) => launchesIn(pass, row)).filter(({ count }) => count);
    if (!runs.length) return [];
    const timing = timingOf(runs.map(({ ns, count }) => ns / count));
    const launches = launchesIn(counted.pass, row).count;
    const rates = ratesOf(timing.medianNs, row.bytes / launches, row.flops / launches);
    const own = row.steps.flatMap((step) => ranges.get(step) ?? []);
    const sizes = new Set(own.flatMap((range) => range.sizes)).size;
    const items = own.reduce((sum, range) => sum + range.items, 0) / launches;
    return [{ name: row.name, ...timing, launches, items, ...(sizes > 1 && { sizes }), ...rates }];
  }
  const [kernels, steps] = [rowsByKernel(counted.work), rowsByStep(counted.work)];
  const withKernel = (row: LaunchRow) =>
    timingFor(row).map((timing) => ({ ...timing, kernel: row.kernel }));
  return {
    kernels: kernels.flatMap(timingFor),
    ...(steps.length > kernels.length && { steps: steps.flatMap(withKernel) }),
    ...(overlaps(counted.trace, counted.pass.ns) && { overlapped: true }),
  };
}
