import { afterAll, expect, it } from 'vitest';
import { getPlatforms, Resources } from '../../../../native-bridge';
import { driverEnvironment } from '../../../../testing/drivers';
import { removeFolders } from '../../../../testing/folders';
import { Runtime } from '../../../worker/runtime';
import { arithmetic } from './arithmetic';
import { Harness } from './harness';
import { launches } from './launches';
import { memory } from './memory';
import { planFor } from './plan';

Object.assign(process.env, driverEnvironment('oclgrind'));
afterAll(removeFolders);

// No driver here drops work by itself, so each kernel is made to.
it.each([
  ['half of the writes', memory, 'data[i] = (', 'if (i % 2) data[i] = (', 'the writing of memory'],
  ['one of the reads', memory, 'sum += data[i]', 'if (k != 3) sum += data[i]', 'a sum over memory'],
  ['the end of a copy', memory, 'to[i] =', 'if (i + 1 < get_global_size(0)) to[i] =', 'a copy'],
  ['one multiply-add a pass', arithmetic, 'x1 = x1 * a + b;', '', 'float arithmetic'],
  ['a launch', launches, '+= 1', '= 1', 'the count of its launches'],
])('gives no figure if the device skips %s', (_, probe, whole, lazy, what) => {
  const runtime = new Runtime(getPlatforms()[0].getDevices()[0]);
  const plan = planFor(runtime.device);
  const resources = new Resources();
  const source = probe.source(plan, runtime).replace(whole, lazy);
  const program = resources.own(runtime.context.createProgram(source)).build();
  const harness = new Harness(runtime, plan, resources, program, () => {});
  expect(() => Object.values(probe.measure(harness)).map((measure) => measure())).toThrow(
    `The device got ${what} wrong`,
  );
  resources.release();
});
