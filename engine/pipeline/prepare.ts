import type { ListedDevice } from '../../shared/device/model';
import type { ExecuteRequest } from '../protocol/requests';
import type { Environment } from '../supervisor/host';
import { buildProgram, type BuildOptions } from './build';
import { findDevice, type DeviceChoice } from './devices';
import { loadJob, type LoadedJob } from './load';
import { executeRequest } from './request';
import type { Task } from './task';

/** Where and how a task wants its job made ready. */
export interface Placement extends BuildOptions {
  /** Tasks with the same role share a worker, and so its built programs. */
  readonly role: string;
  readonly environment?: Environment;
  /** The role to take instead while that worker is busy. */
  readonly spareRole?: string;
  /** The user did not ask for it, so it does not try again to log in to a host that refused. */
  readonly background?: boolean;
  /** In place of the request's, for a task that has several. */
  readonly loaded?: LoadedJob;
  readonly device?: ListedDevice;
  /** More options for the driver's compiler. */
  readonly optionsFor?: (device: ListedDevice) => readonly string[];
  readonly onProgress?: (progress: { phase: 'starting' | 'building' }) => void;
}

/** The request's device, and a healthy worker for it. All that a task with no job needs. */
export async function openDevice(task: Task<DeviceChoice>, placement: Placement) {
  const { engine, request, signal } = task;
  const { role, spareRole, environment, loaded } = placement;
  if (placement.background) engine.hosts.refuseIfFailed(request.deviceKey);
  const device = (task.device =
    placement.device ?? (await findDevice(engine, request, loaded, signal)));
  const usual = engine.worker(device, role, environment);
  const worker = spareRole && usual.busy ? engine.worker(device, spareRole, environment) : usual;
  worker.heal();
  return { device, worker };
}

/** `prepareJob` as far as the build, for a task that runs nothing. */
export async function buildJob(task: Task, placement: Placement) {
  placement.onProgress?.({ phase: 'starting' });
  const given = placement.loaded ?? loadJob(task);
  const { device, worker } = await openDevice(task, { ...placement, loaded: given });
  const options = [...given.source.options, ...(placement.optionsFor?.(device) ?? [])];
  const loaded: LoadedJob = { ...given, source: { ...given.source, options } };
  placement.onProgress?.({ phase: 'building' });
  const build = await buildProgram(task, worker, device, loaded, placement);
  return { loaded, device, worker, build };
}

type BuiltJob = Awaited<ReturnType<typeof buildJob>>;

export interface PreparedJob extends BuiltJob {
  /** What the worker needs to execute it. */
  readonly job: ExecuteRequest;
}

/** The one way from a request to a job that is built, on a healthy worker that has its data. */
export async function prepareJob(task: Task, placement: Placement): Promise<PreparedJob> {
  const built = await buildJob(task, placement);
  return { ...built, job: await executeRequest(task, built.loaded, built.device, built.worker) };
}
