import { joinListings } from '../../shared/device/listing';
import type { DeviceListing, ListedDevice } from '../../shared/device/model';
import { fail, problem, problemsOf, asWarning, type Problem } from '../../shared/problem';
import type { Host } from '../supervisor/host';
import type * as Methods from '../worker/methods';
import type { WorkerPool } from './pool';

/** A cold NVIDIA driver takes several seconds to load. */
const LIST_TIMEOUT_SECONDS = 15;

const GETTING_A_DRIVER: Record<string, string[]> = {
  linux: [
    'To run kernels on the CPU, install PoCL: "sudo apt install pocl-opencl-icd" on Debian and Ubuntu, or the package "pocl" on Fedora, Arch and openSUSE.',
    "For a GPU, install its vendor's driver: NVIDIA's own, intel-opencl-icd for Intel, or ROCm or mesa-opencl-icd for AMD.",
  ],
  win32: [
    'Install the current graphics driver from NVIDIA, AMD or Intel: each includes OpenCL.',
    'To run kernels on the CPU, install the Intel CPU Runtime for OpenCL Applications.',
  ],
  darwin: ['macOS includes OpenCL 1.2, but a virtual machine may have no device for it.'],
};

function noDriverProblem({ name, platform }: Host, causes: readonly Problem[]): Problem {
  const message = `No OpenCL device was found${name ? ` on ${name}` : ''}${causes.length ? '' : ': no driver is installed, or none has a device'}.`;
  return problem('device', message, { hints: GETTING_A_DRIVER[platform] });
}

function cureFor(driver: string, reason: string): string | undefined {
  const [absent, missing = driver] =
    /^(?:(.+?): )?cannot open shared object file: No such/.exec(reason) ?? [];
  if (absent && missing !== driver)
    return `Install ${missing}, or add its folder to LD_LIBRARY_PATH.`;
  if (absent)
    return 'Reinstall the driver, or add its folder to LD_LIBRARY_PATH. If it was removed, delete the .icd file that names it.';
  if (/version `(GLIBCXX|CXXABI)_/.test(reason))
    return 'It needs a newer libstdc++.so.6 than the one that was loaded before it. If it came with one, as from conda, name that file in LD_PRELOAD.';
  return undefined;
}

/** The loader skips such a driver in silence. `reason` is the system's, if it can't be loaded. */
function refuseDriver(driver: string, reason: string | undefined): never {
  const lead = `The driver ${driver} is registered, but`;
  if (!reason)
    fail(
      'device',
      `${lead} gives no platform, though it loads. Its hardware may be missing or out of reach.`,
    );
  const cure = cureFor(driver, reason);
  fail('device', `${lead} can't be loaded: ${reason}.`, cure ? { hints: [cure] } : {});
}

async function listDriver(
  pool: WorkerPool,
  host: Host,
  driver: string | undefined,
  role: string,
): Promise<DeviceListing> {
  const place = { host: host.name, driver };
  const worker = pool.get(host, driver, role);
  try {
    const { platforms, devices, loadFailure } = await worker
      .typed<typeof Methods>()
      .call('devices', undefined, {
        activity: `listing the devices${place.driver ? ` of ${place.driver}` : ''}`,
        timeout: LIST_TIMEOUT_SECONDS,
      });
    if (role !== 'run' || !devices.length) worker.restart();
    if (place.driver && !platforms.length) refuseDriver(place.driver, loadFailure);
    const keyOf = ({ platform, name, ordinal }: (typeof devices)[number]) =>
      JSON.stringify([place.host ?? '', platform, name, ordinal]);
    return {
      platforms: platforms.map((platform) => ({ ...platform, ...place })),
      devices: devices.map((device): ListedDevice => {
        const { properties: _, ...described } = device;
        return { ...described, ...place, key: keyOf(device) };
      }),
      properties: Object.fromEntries(devices.map((device) => [keyOf(device), device.properties])),
      problems: [],
    };
  } catch (error) {
    worker.restart();
    const problems = problemsOf(error).map((cause) => asWarning({ ...cause, kind: 'device' }));
    return { platforms: [], devices: [], problems };
  }
}

/** Each driver is listed in a worker of its own, so that a broken one costs only its own devices. */
export async function scanHost(pool: WorkerPool, host: Host, role: string): Promise<DeviceListing> {
  const drivers = await host.drivers();
  const listings = await Promise.all(
    (drivers.length ? drivers : [undefined]).map((driver) => listDriver(pool, host, driver, role)),
  );
  const listing = joinListings(listings);
  const found = listing.problems.map((cause) =>
    host.name ? { ...cause, message: `On ${host.name}: ${cause.message}` } : cause,
  );
  return {
    ...listing,
    problems: listing.devices.length ? found : [noDriverProblem(host, found), ...found],
  };
}
