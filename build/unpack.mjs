import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { run } from './commands.mjs';
import { inspectMachine } from './machine.mjs';
import { CHECKOUT_CACHE } from './paths.mjs';
import { runAsRoot } from './system.mjs';

/** Debian's packages that tests use from `.cache/NAME`, since installing them would do harm. */
export const UNPACKED = {
  // It would start its daemons, now and at each boot, and they listen on every address.
  slurm: ['slurm-wlm-basic-plugins', 'slurm-client', 'slurmctld', 'slurmd'],
  // It would register a driver, of which every list of devices warns where there is no Intel GPU.
  ocloc: ['intel-opencl-icd'],
};

/**
 * Says whether it is there.
 * @param {string} name
 * @param {string[]} packages
 */
export async function unpack(name, packages) {
  const folder = join(CHECKOUT_CACHE, name);
  if (existsSync(folder)) return true;
  if (!inspectMachine().hasProgram('apt-get')) return false;
  await runAsRoot([['apt-get', 'update']]);
  const cwd = `${folder}.partial`;
  rmSync(cwd, { recursive: true, force: true });
  mkdirSync(cwd, { recursive: true });
  run(['apt-get', 'download', ...packages], { cwd, stdio: 'pipe' });
  for (const file of readdirSync(cwd)) run(['dpkg-deb', '--extract', file, 'files'], { cwd });
  renameSync(join(cwd, 'files'), folder);
  rmSync(cwd, { recursive: true });
  return true;
}
