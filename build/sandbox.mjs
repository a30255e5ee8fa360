import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { IS_ROOT } from './commands.mjs';
import { runAsRoot } from './system.mjs';

const SETUID = 0o4000;

/** @param {string} helper */
function isSetuidRoot(helper) {
  const { uid, mode } = statSync(helper);
  return uid === 0 && (mode & SETUID) !== 0;
}

/** Where `unshare` is missing we cannot tell, and Chromium will say. */
const deniesUserNamespaces = () => Boolean(spawnSync('unshare', ['-Ur', 'true']).status);

/**
 * Chromium's sandbox takes user namespaces or, where those are denied (Ubuntu 24.04, many
 * containers), a helper that is setuid root.
 * @param {string} executable
 */
export async function prepareSandbox(executable) {
  if (process.platform !== 'linux' || IS_ROOT) return;
  const helper = join(dirname(executable), 'chrome-sandbox');
  if (isSetuidRoot(helper) || !deniesUserNamespaces()) return;
  console.log("This system denies user namespaces, so Electron's sandbox needs its helper.");
  await runAsRoot([
    ['chown', 'root:root', helper],
    ['chmod', '4755', helper],
  ]);
  if (!isSetuidRoot(helper)) throw new Error('The window cannot open without its sandbox.');
}
