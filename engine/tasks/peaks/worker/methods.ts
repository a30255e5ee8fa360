import { Resources } from '../../../../native-bridge';
import type { Figures, PeakName, Peaks, PeaksProgress } from '../../../../shared/peaks/model';
import type { DeviceRef } from '../../../protocol/requests';
import { runtimeFor } from '../../../worker/runtime';
import { arithmetic } from './arithmetic';
import { Harness } from './harness';
import { launches } from './launches';
import { memory } from './memory';
import { planFor } from './plan';
import { transfers } from './transfers';

const BENCHMARKS = [memory, arithmetic, transfers, launches];
const ALIVE_MS = 250;

/** Measures what a device can do at best. */
export function peaks(
  { device }: { device: DeviceRef },
  report: (progress: PeaksProgress) => void,
): Pick<Peaks, 'clock' | 'clockScale' | 'figures'> {
  const runtime = runtimeFor(device);
  const plan = planFor(runtime.device);
  const source = BENCHMARKS.map((benchmark) => benchmark.source(plan, runtime)).join('\n');
  using program = runtime.context.createProgram(source);
  program.build();

  const figures: Figures = {};
  let measuring: PeakName | undefined;
  let reportedAt = 0;
  const tell = () => {
    report({ measuring, figures });
    reportedAt = performance.now();
  };
  const alive = () => performance.now() - reportedAt > ALIVE_MS && tell();

  for (const benchmark of BENCHMARKS) {
    using resources = new Resources();
    const harness = new Harness(runtime, plan, resources, program, alive);
    for (const [name, measure] of Object.entries(benchmark.measure(harness))) {
      measuring = name as PeakName;
      tell();
      figures[measuring] = measure();
    }
  }
  runtime.queue.finish();
  return { ...runtime.timeSource, figures };
}
