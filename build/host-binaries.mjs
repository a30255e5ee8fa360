import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { run } from './commands.mjs';
import { integrityOf } from './integrity.mjs';
import { ROOT } from './paths.mjs';

/** What servers with GPUs run. */
const USUAL_HOSTS = ['linux-x64', 'linux-arm64'];

const FOLDER = join(ROOT, 'dist/koffi');
const PREFIX = 'node_modules/@koromix/koffi-';

/** @param {string} path */
const readJson = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {});

/** @param {string} target @returns {{ version: string, integrity: string }} */
function lockedPackage(target) {
  const { packages } = readJson(join(ROOT, 'package-lock.json'));
  if (packages[PREFIX + target]) return packages[PREFIX + target];
  const known = Object.keys(packages).filter((path) => path.startsWith(PREFIX));
  const names = known.map((path) => path.slice(PREFIX.length)).join(', ');
  throw new Error(`koffi has no binary for ${target}. It has: ${names}.`);
}

/**
 * Puts koffi's binaries for other systems in dist/koffi, from where they are copied to SSH hosts.
 * npm installs only this system's. Gives those that it had to fetch.
 */
export function fetchHostBinaries(targets = USUAL_HOSTS) {
  return targets.filter((target) => {
    const { version, integrity } = lockedPackage(target);
    const folder = join(FOLDER, target);
    if (readJson(join(folder, 'package.json')).version === version) return false;

    mkdirSync(FOLDER, { recursive: true });
    const cwd = mkdtempSync(join(FOLDER, '.partial-'));
    try {
      const name = `@koromix/koffi-${target}@${version}`;
      const options = ['--prefer-offline', '--fetch-retries=0', '--loglevel=error'];
      // An `npm pack` of this project passes its own settings down.
      options.push('--pack-destination=.', '--dry-run=false');
      run(['npm', 'pack', name, ...options], { cwd, stdio: 'pipe' });
      const tarball = `koromix-koffi-${target}-${version}.tgz`;
      if (integrityOf(readFileSync(join(cwd, tarball))) !== integrity) {
        throw new Error(`${name} differs from what the lock file says.`);
      }
      run(['tar', '-xzf', tarball], { cwd });
      rmSync(folder, { recursive: true, force: true });
      renameSync(join(cwd, 'package'), folder);
    } finally {
      rmSync(cwd, { recursive: true, force: true });
    }
    return true;
  });
}

/** All else works without them, and a host that needs one says how to get it. */
export function tryHostBinaries() {
  try {
    fetchHostBinaries();
  } catch {
    console.error(
      'koffi for SSH hosts of other kinds was not fetched. "npm run hosts" tries again.',
    );
  }
}
