import { spawnSync } from 'node:child_process';
import { win32 } from 'node:path';
import { ROOT } from './paths.mjs';

export const IS_ROOT = process.getuid?.() === 0;

/**
 * On Windows npm is a batch file, which only a shell can start, and a shell would split a path with
 * a space. So there Node runs npm's own script: the one that started us, or the one beside Node.
 * @param {readonly string[]} command
 * @param {Pick<NodeJS.Process, 'platform' | 'execPath' | 'env'>} [node]
 */
export function withoutShell([program = '', ...args], { platform, execPath, env } = process) {
  if (platform !== 'win32' || program !== 'npm') return [program, ...args];
  const beside = win32.join(win32.dirname(execPath), 'node_modules/npm/bin/npm-cli.js');
  return [execPath, env.npm_execpath?.endsWith('npm-cli.js') ? env.npm_execpath : beside, ...args];
}

/**
 * Runs a program to its end in the checkout, and throws if it fails.
 * @param {readonly string[]} command
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function run(command, options) {
  const [program = '', ...args] = withoutShell(command);
  const result = spawnSync(program, args, { cwd: ROOT, stdio: 'inherit', ...options });
  if (result.status === 0) return;
  const cause = result.error?.message ?? result.signal ?? `exit status ${result.status}`;
  const output = result.stderr?.toString().trim().slice(-2000);
  throw new Error(`${command.join(' ')} failed (${cause}).${output ? `\n${output}` : ''}`);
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
