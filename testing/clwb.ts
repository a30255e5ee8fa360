import { execFile } from 'node:child_process';
import { resolve } from 'node:path';

export const CLWB = resolve('dist/clwb.cjs');

export interface ClwbOptions {
  readonly cwd?: string;
  readonly env?: Record<string, string>;
  readonly input?: string;
}

/** Runs the built command, as a user would. */
export function clwb(args: string[], { cwd, env, input }: ClwbOptions = {}) {
  return new Promise<{ status: number | null; stdout: string; stderr: string }>((done) => {
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 28 };
    const child = execFile(process.execPath, [CLWB, ...args], options, (_, stdout, stderr) =>
      done({ status: child.exitCode, stdout, stderr }),
    );
    if (input !== undefined) child.stdin!.end(input);
  });
}

/** The same with `--json`: the printed object, with the exit status as `exit`. */
export async function clwbJson(args: string[], options?: ClwbOptions) {
  const { status, stdout } = await clwb([...args, '--json'], options);
  return { exit: status, ...JSON.parse(stdout) };
}
