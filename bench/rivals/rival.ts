import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { BenchContext } from '../suite';

/** Runs other OpenCL programs on the chosen device. */
export type Rivals = Awaited<ReturnType<typeof rivalsOn>>;

/** Like a worker, a rival sees only the device's driver. Loaders differ in how they order several. */
export async function rivalsOn({ engine, device }: BenchContext, folder: string) {
  const { platforms, devices } = await engine.devices();
  const { driver, platform, key, name } = device;
  const env = { ...process.env };
  if (driver) {
    mkdirSync(join(folder, 'vendors'));
    writeFileSync(join(folder, 'vendors/driver.icd'), `${driver}\n`);
    env.OCL_ICD_VENDORS = join(folder, 'vendors/');
    delete env.OCL_ICD_FILENAMES;
  }
  const ownPlatforms = platforms.filter((each) => each.driver === driver);
  const ownDevices = devices.filter((each) => each.driver === driver && each.platform === platform);
  return {
    env,
    /** Of the platform, and of the device on it. */
    indices: [
      String(ownPlatforms.findIndex((each) => each.name === platform)),
      String(ownDevices.findIndex((each) => each.key === key)),
    ] as const,
    /** Gives the output, which must name the device. */
    run(program: string, args: readonly string[]): string {
      const output = execFileSync(program, args, { encoding: 'utf8', env, stdio: 'pipe' });
      if (!output.includes(name)) throw new Error(`${program} used another device:\n${output}`);
      return output;
    },
  };
}
