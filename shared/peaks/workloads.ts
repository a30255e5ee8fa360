import type { BenchReport, Measurement } from '../bench/model';
import { commandKind } from '../opencl/command-types';
import type { InspectReport, RunReport } from '../task';
import { totalsOf } from '../trace/columns';
import { sumOverLanes } from '../types/lanes';
import type { ClType } from '../types/model';
import type { Precision, Workload } from './roofline';

const hasDouble = (type: ClType) => sumOverLanes(type, (scalar) => +(scalar === 'double')) > 0;

/** A kernel that takes a double, in whatever form, is taken to compute in doubles. */
function precisionOf({ build }: InspectReport, name: string): Precision {
  const args = build?.kernels.find((kernel) => kernel.name === name)?.args ?? [];
  return args.some(({ layout }) => layout && hasDouble(layout)) ? 'fp64' : 'fp32';
}

/** Each kernel at its median. Of a sweep, each kernel at each value. */
export function benchWorkloads(report: BenchReport): Workload[] {
  const of = (measurement: Measurement | undefined, suffix = '') =>
    (measurement?.kernels ?? []).map(({ name, medianNs, bytes, flops }) => ({
      name: name + suffix,
      ns: medianNs,
      bytes,
      flops,
      precision: precisionOf(report, name),
    }));
  const { sweep } = report;
  if (!sweep) return of(report.measurement);
  return sweep.points.flatMap(({ value, measurement }) =>
    of(measurement, `, ${sweep.param} = ${value}`),
  );
}

/** Each kernel at the mean of its launches. */
export function runWorkloads(report: RunReport): Workload[] {
  const totals = totalsOf(report.trace).filter(({ type }) => commandKind(type) === 'kernel');
  const timed = (name: string) => totals.every(({ label, ns }) => label !== name || ns >= 0);
  return (report.work ?? [])
    .filter(({ name }) => timed(name))
    .map(({ name, bytes, flops }) => {
      const own = totals.filter(({ label }) => label === name);
      const launches = own.reduce((sum, { count }) => sum + count, 0);
      const each = (total: number) => (total >= 0 ? total / launches : undefined);
      return {
        name,
        ns: own.reduce((sum, { ns }) => sum + ns, 0) / launches,
        bytes: each(bytes),
        flops: each(flops),
        precision: precisionOf(report, name),
      };
    });
}
