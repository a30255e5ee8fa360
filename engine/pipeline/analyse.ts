import type { ListedDevice } from '../../shared/device/model';
import type { Analysis } from '../clang/analysis';
import { namesForDriver, type DriverMacros } from '../clang/flags';
import type { FrontEndRequest } from '../clang/front-end';
import type { AssembledProgram } from '../source/assemble';
import { stoppable } from '../supervisor/failures';
import type * as Methods from '../worker/methods';
import { BUILD_TIMEOUT_SECONDS } from './build';
import type { Engine } from './engine';
import type { Task } from './task';

type Program = Pick<AssembledProgram, 'source' | 'map'>;
type Caller = Pick<Task<unknown>, 'engine' | 'signal'>;

/** By device and options, and then by name. */
const answers = new WeakMap<Engine, Map<string, Record<string, string | null>>>();

/** Asks in a worker of its own, so that no run or build waits for it. Most programs need no answer. */
async function driverMacros({ engine, signal }: Caller, { source }: Program, device: ListedDevice) {
  const options = source.options.filter((option) => option.startsWith('-cl-'));
  const key = JSON.stringify([device.key, options]);
  const all = answers.get(engine) ?? answers.set(engine, new Map()).get(engine)!;
  const known = all.get(key) ?? all.set(key, {}).get(key)!;
  const wanted = namesForDriver(source);
  const names = wanted.filter((name) => !Object.hasOwn(known, name));
  if (names.length) {
    const asking = { activity: 'asking for its macros', timeout: BUILD_TIMEOUT_SECONDS };
    const worker = engine.worker(device, 'macros').typed<typeof Methods>();
    // Where the driver won't say, Clang's own macros stand in.
    const asked = worker.call('driverMacros', { device, options, names }, asking).then(
      (answer) => Object.assign(known, answer),
      () => undefined,
    );
    await stoppable(asked, signal);
  }
  const answered = wanted.filter((name) => Object.hasOwn(known, name));
  return Object.fromEntries(answered.map((name) => [name, known[name]!])) satisfies DriverMacros;
}

/** What `engine.frontEnd` needs to read a program as the device's own compiler does. */
export async function frontEndRequest(
  task: Caller,
  program: Program,
  device: ListedDevice,
  { background = false } = {},
): Promise<FrontEndRequest> {
  await task.engine.frontEnd.find();
  const macros = await driverMacros(task, program, device);
  return { program, device, macros, signal: task.signal, background };
}

/** A program's typed tree. Fails with one problem if there is no Clang, or past a limit. */
export async function analyseProgram(
  ...asked: Parameters<typeof frontEndRequest>
): Promise<Analysis> {
  return asked[0].engine.frontEnd.analyse(await frontEndRequest(...asked));
}
