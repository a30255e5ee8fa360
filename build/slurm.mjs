import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { run } from './commands.mjs';
import { inspectMachine } from './machine.mjs';
import { CHECKOUT_CACHE } from './paths.mjs';
import { runAsRoot } from './system.mjs';

const FOLDER = join(CHECKOUT_CACHE, 'slurm');
const PACKAGES = ['slurm-wlm-basic-plugins', 'slurm-client', 'slurmctld', 'slurmd'];

/**
 * Unpacks Debian's Slurm for testing/slurm.ts, and says whether it is there. Installing it would
 * start its daemons, now and at each boot, and they listen on every address.
 */
export async function unpackSlurm() {
  if (existsSync(FOLDER)) return true;
  if (!inspectMachine().hasProgram('apt-get')) return false;
  await runAsRoot([['apt-get', 'update']]);
  const cwd = `${FOLDER}.partial`;
  rmSync(cwd, { recursive: true, force: true });
  mkdirSync(cwd, { recursive: true });
  run(['apt-get', 'download', ...PACKAGES], { cwd, stdio: 'pipe' });
  for (const file of readdirSync(cwd)) run(['dpkg-deb', '--extract', file, 'files'], { cwd });
  renameSync(join(cwd, 'files'), FOLDER);
  rmSync(cwd, { recursive: true });
  return true;
}
