import { NDRange } from '../../../../native-bridge';
import { median } from '../../../../shared/statistics/summary';
import type { Microbenchmark } from './harness';
import { word } from './vectors';

const LEAST_LAUNCHES = 50;

/** One work-item at a time on an idle queue. The kernel counts its own launches. */
export const launches: Microbenchmark = {
  source: () => '__kernel void count(__global uint *launches) { *launches += 1; }',

  measure(harness) {
    const { queue, context, clock } = harness.runtime;
    const counter = harness.resources.own(context.createBuffer(word(0)));
    const kernel = harness.kernel('count').kernel.setArgs(counter);
    const range = new NDRange([1], [1]);

    function take() {
      const began = performance.now();
      using event = queue.launch(kernel, range);
      queue.finish();
      const trip = (performance.now() - began) * 1e6;
      const { queued, start, end } = event.times();
      return { trip, waited: Number(start - queued), ran: Number(end - start) };
    }
    take();
    const samples = harness.sample(take, LEAST_LAUNCHES, harness.plan.seconds);
    harness.verify('the count of its launches', counter, 1, () => samples.length + 1);

    // A coarse timer may see no time pass at all.
    const figure = (key: keyof ReturnType<typeof take>, method: string) => () => ({
      value: Math.max(1, median(samples.map((sample) => sample[key]))),
      method,
    });
    return {
      ...(clock === 'device' && {
        launchLatency: figure('waited', 'From queued to started, on an idle queue'),
        emptyKernel: figure('ran', 'From started to ended, for one work-item'),
      }),
      roundTrip: figure('trip', 'From the enqueue to the return of clFinish'),
    };
  },
};
