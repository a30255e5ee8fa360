import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from './commands.mjs';
import { ROOT } from './paths.mjs';

/** @typedef {Record<string, { version?: string, optional?: boolean }>} Packages */

/** @param {string} file @returns {Packages} */
const packagesOf = (file) =>
  existsSync(join(ROOT, file)) ? JSON.parse(readFileSync(join(ROOT, file), 'utf8')).packages : {};

/**
 * Optional packages are for other systems, and the one with no path is the project itself.
 * @param {Packages} locked @param {Packages} installed
 */
export const isInstalled = (locked, installed) =>
  Object.entries(locked).every(
    ([path, { version, optional }]) => !path || optional || installed[path]?.version === version,
  );

/** Brings node_modules in line with the lock file. No package's install script is run. */
export function installDependencies() {
  const installed = packagesOf('node_modules/.package-lock.json');
  if (isInstalled(packagesOf('package-lock.json'), installed)) return;
  // `npm ci` would empty it, under the feet of the checkout that owns it.
  if (lstatSync(join(ROOT, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink()) {
    return console.log(
      'node_modules differs from the lock file. It is a link, so it is left alone.',
    );
  }
  console.log('Installing npm packages...');
  run(['npm', 'ci', '--ignore-scripts', '--include=dev', '--no-audit', '--loglevel=error']);
}
