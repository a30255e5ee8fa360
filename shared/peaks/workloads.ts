import type { BenchReport, Measurement } from '../bench/model';
import { isLaunch } from '../opencl/command-types';
import { formatPath } from '../problem';
import type { InspectReport, RunReport } from '../task';
import { finished } from '../trace/slices';
import { countOf, talliesOf, timeOf } from '../trace/tallies';
import { rowsByStep } from '../trace/work';
import { sumOverLanes } from '../types/lanes';
import type { ClType } from '../types/model';
import type { Precision, Workload } from './roofline';

const hasDouble = (type: ClType) => sumOverLanes(type, (scalar) => +(scalar === 'double')) > 0;

/** A kernel that takes a double, in whatever form, is taken to compute in doubles. */
function precisionOf({ build }: Pick<InspectReport, 'build'>, name: string): Precision {
  const args = build?.kernels.find((kernel) => kernel.name === name)?.args ?? [];
  return args.some(({ layout }) => layout && hasDouble(layout)) ? 'fp64' : 'fp32';
}

/** Each step at its median. Wrong results have done other work. `report` has the kernels' types. */
export function measuredWorkloads(
  measurement: Measurement | undefined,
  report: Pick<InspectReport, 'build'>,
  rename = (name: string) => name,
): Workload[] {
  if (!measurement || measurement.result === 'wrong') return [];
  const { kernels, steps = kernels.map((timing) => ({ ...timing, kernel: timing.name })) } =
    measurement;
  return steps.map(({ name, kernel, medianNs, bytes, flops, precision }) => ({
    name: rename(name),
    ns: medianNs,
    bytes,
    flops,
    precision: precision ?? precisionOf(report, kernel),
    ...(measurement.cache === 'cold' && { cold: true }),
  }));
}

/** Of a sweep, at each value. */
export function benchWorkloads(report: BenchReport): Workload[] {
  const { sweep } = report;
  if (!sweep) return measuredWorkloads(report.measurement, report);
  return sweep.points.flatMap(({ value, measurement }) =>
    measuredWorkloads(measurement, report, (name) => `${name}, ${sweep.param} = ${value}`),
  );
}

/** Each step at the mean of its launches. */
export function runWorkloads(report: RunReport): Workload[] {
  if (report.status !== 'ok') return [];
  const tallies = finished(talliesOf(report.trace)).filter(({ command }) => isLaunch(command));
  const paths = tallies.map(({ command }) => formatPath(command.path ?? []));
  return rowsByStep(report.work ?? []).flatMap(({ name, kernel, steps, bytes, flops }) => {
    const wanted = new Set(steps);
    const own = tallies.filter((_, i) => wanted.has(paths[i]!));
    if (own.some(({ command }) => command.untimed)) return [];
    const launches = countOf(own);
    const each = (total: number) => (total >= 0 ? total / launches : undefined);
    return {
      name,
      ns: timeOf(own) / launches,
      bytes: each(bytes),
      flops: each(flops),
      precision: precisionOf(report, kernel),
    };
  });
}
