import { chooseDevice } from '../../../../shared/device/choice';
import type { ListedDevice } from '../../../../shared/device/model';
import { JOB_SUFFIX, JOB_VERSION, type ProgramKeys } from '../../../../shared/job/schema';
import { findBuiltKernel } from '../../../../shared/kernel';
import { fail, ProblemError } from '../../../../shared/problem';
import { buildJob, listDevices, Task } from '../../../pipeline';
import type { CaptureFolder } from '../folder';
import type { SeenBuild, SeenDevice, SeenKernel, SeenLaunch } from '../log/model';
import { declarationOf } from './arguments';
import { ProgramFiles } from './programs';

const isSame = (listed: ListedDevice, seen?: SeenDevice) =>
  listed.name === seen?.name && listed.platform === seen.platform;

/** Builds the application's programs here, to learn the names and types of their arguments. */
export class Reflection {
  readonly files: ProgramFiles;

  constructor(
    private readonly task: Task<{ device?: string }>,
    private readonly folder: CaptureFolder,
    readonly buildOf: (kernel: SeenKernel) => SeenBuild,
  ) {
    this.files = new ProgramFiles(folder);
  }

  /** The application's device if we see it too, and the filter that a job needs to get it. */
  async deviceFor(seen?: SeenDevice) {
    const { engine, request, signal } = this.task;
    const devices = await listDevices(engine, undefined, signal);
    const own = request.device === undefined && devices.find((device) => isSame(device, seen));
    const device = own || chooseDevice(devices, request.device);
    const filters = ['', `platform:"${device.platform}"`, `name:"${device.name}"`];
    const filter =
      request.device ?? filters.find((text) => chooseDevice(devices, text).name === device.name);
    return { device, filter: filter || undefined, same: isSame(device, seen) };
  }

  private async reflect(keys: Partial<ProgramKeys>, name: string, device: ListedDevice) {
    const { engine, signal } = this.task;
    const file = this.folder.pathOf(`reflection${JOB_SUFFIX}`);
    const texts = { [file]: JSON.stringify({ version: JOB_VERSION, ...keys, steps: [] }) };
    // The replay then finds the program built.
    const { build } = await buildJob(new Task(engine, { file, texts }, signal), {
      role: 'run',
      device,
    });
    return { keys, info: findBuiltKernel(build, name) };
  }

  /** Writes its program into the capture. Throws why it can't be had. */
  async kernelOf(kernel: SeenKernel, device: ListedDevice, launch?: SeenLaunch) {
    const build = this.buildOf(kernel);
    if (!build.units.length && !build.binary)
      fail(
        'input',
        'its program is built into the device, linked from binaries, or made by an extension, so there is nothing to build it from',
      );
    const keys = this.files.keysOf(build, kernel.name);
    try {
      return await this.reflect(keys, kernel.name, device);
    } catch (error) {
      if (!(error instanceof ProblemError) || !build.binary || !launch) throw error;
      const sources = [this.files.file(declarationOf(launch), `${kernel.name}-declared`)];
      return this.reflect({ ...keys, sources }, kernel.name, device);
    }
  }
}
