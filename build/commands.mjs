import { spawnSync } from 'node:child_process';
import { ROOT } from './paths.mjs';

export const IS_ROOT = process.getuid?.() === 0;

/**
 * Runs a program to its end in the checkout, and throws if it fails.
 * @param {readonly string[]} command
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function run([program = '', ...args], options) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = process.platform === 'win32' && program === 'npm';
  const result = spawnSync(program, args, { cwd: ROOT, stdio: 'inherit', shell, ...options });
  if (result.status === 0) return;
  const cause = result.error?.message ?? result.signal ?? `exit status ${result.status}`;
  const output = result.stderr?.toString().trim().slice(-2000);
  throw new Error(
    `${[program, ...args].join(' ')} failed (${cause}).${output ? `\n${output}` : ''}`,
  );
}

/**
 * Runs a script's body, and reports a failure as its message alone.
 * @param {() => unknown} body
 */
export async function main(body) {
  try {
    await body();
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  }
}
