import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { IS_ROOT } from './commands.mjs';

/**
 * What the set-up knows of a Linux machine.
 * @typedef {object} Machine
 * @property {boolean} root
 * @property {boolean} terminal Whether there is someone to ask.
 * @property {NodeJS.ProcessEnv} env
 * @property {(name: string) => boolean} hasProgram
 * @property {(soname: string) => boolean} hasLibrary
 * @property {(folder: string) => string[]} list Empty if there is no such folder.
 */

/** @returns {Machine} */
export function inspectMachine() {
  const { env } = process;
  const libraries = spawnSync('/sbin/ldconfig', ['-p'], { encoding: 'utf8' }).stdout;
  const holds = (path = '', name = '') =>
    path.split(delimiter).some((folder) => folder && existsSync(join(folder, name)));
  return {
    root: IS_ROOT,
    terminal: Boolean(process.stdin.isTTY),
    env,
    hasProgram: (name) => holds(env.PATH, name),
    // Without the loader's list nothing can be said to be missing.
    hasLibrary: (soname) =>
      !libraries || libraries.includes(`\t${soname} `) || holds(env.LD_LIBRARY_PATH, soname),
    list: (folder) => (existsSync(folder) ? readdirSync(folder) : []),
  };
}
