import { chooseDevice } from '../../shared/device/choice';
import { hostOfKey } from '../../shared/device/host-name';
import type { ListedDevice } from '../../shared/device/model';
import { at, fail, isError, ProblemError } from '../../shared/problem';
import type { BuildSummary, JobRequest, TaskContext } from '../../shared/task';
import { withAdvice } from '../logs/advice';
import { readBuildLog, translateLog } from '../logs/build-log';
import type { AssembledProgram } from '../source/assemble';
import { stoppable } from '../supervisor/failures';
import { Output } from '../supervisor/output';
import type { CallOptions, Worker } from '../supervisor/worker';
import type { Engine } from './engine';
import type { LoadedJob } from './load';
import type { Attempt } from './task';

/** The job's own timeout is for running. A large program can take minutes to build. */
export const BUILD_TIMEOUT_SECONDS = 300;

export interface BuildContext extends TaskContext {
  /** For the build, in seconds. */
  readonly timeout?: number;
}

/** The devices that each was chosen from, to name those that have what it lacks. */
const alternatives = new WeakMap<ListedDevice, readonly ListedDevice[]>();

/** The devices of one host, or else all in use. Throws why there are none. */
export async function listDevices(
  engine: Engine,
  host: string | undefined,
  signal?: AbortSignal,
): Promise<readonly ListedDevice[]> {
  const listing = host ? engine.hosts.devices(host) : engine.devices();
  const { devices, problems } = await stoppable(listing, signal);
  if (!devices.length) throw new ProblemError(problems);
  for (const device of devices) alternatives.set(device, devices);
  return devices;
}

/** The device that the request names, else the best that its filter or the job's accepts. */
export async function findDevice(
  engine: Engine,
  request: Pick<JobRequest, 'device' | 'deviceKey'>,
  loaded?: LoadedJob,
  signal?: AbortSignal,
): Promise<ListedDevice> {
  const devices = await listDevices(engine, hostOfKey(request.deviceKey), signal);
  if (request.deviceKey !== undefined) {
    const device = devices.find(({ key }) => key === request.deviceKey);
    return device ?? fail('device', 'The chosen device is no longer there. Choose another.');
  }
  if (request.device !== undefined) return chooseDevice(devices, request.device);
  return at(['device'], () => chooseDevice(devices, loaded?.job.device));
}

/** Builds, and notes the log and the warnings in `attempt`. Throws the errors. */
export async function buildProgram(
  worker: Worker,
  device: ListedDevice,
  { source, map, spec }: AssembledProgram,
  attempt: Attempt,
  {
    timeout = BUILD_TIMEOUT_SECONDS,
    ...options
  }: BuildContext & Pick<CallOptions<never>, 'keepOnAbort'>,
): Promise<BuildSummary> {
  const output = new Output();
  const { failure, ...built } = await worker
    .call(
      'build',
      { device, source },
      { ...options, output, activity: 'building the program', timeout },
    )
    .catch((error: unknown) => {
      // Oclgrind builds a program that lacks a function, and complains once asked for a kernel.
      const unlinked = readBuildLog(output.text('stderr'), map).filter(({ hints }) => hints);
      throw error instanceof ProblemError && unlinked.length ? new ProblemError(unlinked) : error;
    });
  const build = (attempt.build = { ...built, log: translateLog(built.log, map) });
  const setting = { spec, files: map.files, device, devices: alternatives.get(device) ?? [] };
  const problems = withAdvice(readBuildLog(built.log, map), setting);
  if (!failure) {
    attempt.problems.push(...problems.map((p) => ({ ...p, severity: 'warning' as const })));
    return build;
  }
  if (!problems.some(isError)) {
    const hints = build.log ? [build.log.slice(0, 1000)] : failure.hints;
    const path = failure.name === 'CL_INVALID_BUILD_OPTIONS' ? ['options'] : undefined;
    problems.push({ ...failure, kind: 'build', hints, path });
  }
  throw new ProblemError(problems);
}
