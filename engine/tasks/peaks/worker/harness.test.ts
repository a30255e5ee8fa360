import { afterAll, expect, test } from 'vitest';
import { getDevices, NDRange, Resources } from '../../../../native-bridge';
import { driverEnvironment } from '../../../../testing/drivers';
import { removeFolders } from '../../../../testing/folders';
import { Runtime } from '../../../worker/runtime';
import { Harness, wallTime } from './harness';
import { planFor } from './plan';

Object.assign(process.env, driverEnvironment('APPLE'));
afterAll(removeFolders);

test('a launch is timed in nanoseconds by a clock that counts ticks', () => {
  const runtime = new Runtime(getDevices()[0]);
  using resources = new Resources();
  const source =
    'kernel void busy(global volatile int *x) { for (int i = 0; i < 50000000; i++) *x = i; }';
  const program = resources.own(runtime.context.createProgram(source)).build();
  const harness = new Harness(runtime, planFor(runtime.device), resources, program, () => {});
  const kernel = harness.kernel('busy').kernel.setArgs(harness.buffer(4));
  let ns: number;
  const whole = wallTime(() => (ns = harness.time(kernel, new NDRange([1]))));
  // 50 million stores take no less anywhere, and uncorrected they would seem to.
  expect(ns).toBeGreaterThan(4e6);
  expect(ns).toBeLessThan(whole);
});
