import { NDRange } from '../../../../native-bridge';
import type { PeakName } from '../../../../shared/peaks/model';
import { median } from '../../../../shared/statistics/summary';
import type { Microbenchmark } from './harness';
import { word } from './vectors';

const LEAST_LAUNCHES = 50;

/** One work-item at a time on an idle queue. The kernel counts its own launches. */
export const launches: Microbenchmark = {
  source: () => '__kernel void count(__global uint *launches) { *launches += 1; }',

  measure(harness) {
    const { queue, context } = harness.runtime;
    const counter = harness.resources.own(context.createBuffer(word(0)));
    const kernel = harness.kernel('count').kernel.setArgs(counter);
    const range = new NDRange([1], [1]);

    function take() {
      const began = performance.now();
      using event = queue.launch(kernel, range);
      queue.finish();
      const trip = (performance.now() - began) * 1e6;
      return { trip, ...harness.runtime.timesOf(event) };
    }
    take();
    const samples = harness.sample(take, LEAST_LAUNCHES, harness.plan.seconds);
    harness.verify('the count of its launches', counter, 1, () => samples.length + 1);

    function figure(name: PeakName, key: keyof ReturnType<typeof take>, method: string) {
      const times = samples.map((sample) => sample[key]).filter((ns) => ns >= 0);
      // A coarse timer may see no time pass at all.
      return times.length > 0 && { [name]: () => ({ value: Math.max(1, median(times)), method }) };
    }
    return {
      ...figure('launchLatency', 'waited', 'From queued to started, on an idle queue'),
      ...figure('emptyKernel', 'ran', 'From started to ended, for one work-item'),
      ...figure('roundTrip', 'trip', 'From the enqueue to the return of clFinish'),
    };
  },
};
