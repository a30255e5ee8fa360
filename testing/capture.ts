import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { clwb, type ClwbOptions } from './clwb';
import { driverEnvironment } from './drivers';
import { makeFolder } from './folders';

const sourceOf = (name: string) => resolve('testing/applications', name);

/** Builds a C program of testing/applications, and gives its path. */
export function compileApplication(name: string, libraries = ['-lOpenCL']): string {
  const program = join(makeFolder(), name);
  execFileSync('cc', ['-w', '-O1', '-pthread', sourceOf(`${name}.c`), '-o', program, ...libraries]);
  return program;
}

export interface CaptureOptions extends ClwbOptions {
  /** By default a new folder. */
  readonly out?: string;
  readonly flags?: readonly string[];
}

/** Runs `clwb capture --json` on PoCL. Gives its object, with what the application printed. */
export async function capture(command: readonly string[], options: CaptureOptions = {}) {
  const { out = join(makeFolder(), 'capture'), flags = [], cwd = makeFolder(), input } = options;
  const env = { ...driverEnvironment('pocl'), ...options.env };
  const args = ['capture', '--json', '--out', out, ...flags, '--', ...command];
  const { status, stdout, stderr } = await clwb(args, { cwd, env, input });
  const report = JSON.parse(stdout);
  return {
    ...report,
    exit: status,
    output: stderr,
    messages: report.problems.map(({ message }) => message).join('\n') as string,
    jobs: (report.kernels ?? []).flatMap(({ jobs }) => jobs) as string[],
  };
}

/** Replaces text that must be there. */
export function editFile(path: string, old: string, text: string): void {
  const before = readFileSync(path, 'utf8');
  if (!before.includes(old)) throw new Error(`${path} has no ${old}`);
  writeFileSync(path, before.replaceAll(old, text));
}

const PYTHON = '/usr/bin/python3';

/** Programs of Debian's libraries, which `npm run test:outside` installs. Each prints its results. */
const COMMANDS = {
  pyopencl: () => [PYTHON, sourceOf('pyopencl-arrays.py')],
  opencv: () => [PYTHON, sourceOf('opencv-filters.py')],
  clblast: () => [compileApplication('clblast-routines', ['-lclblast', '-lOpenCL'])],
};
export type ApplicationName = keyof typeof COMMANDS;
export const APPLICATIONS = Object.keys(COMMANDS) as ApplicationName[];

/** One of those, with an empty folder for its own cache. PoCL keeps its usual one. */
export function application(name: ApplicationName) {
  const [command, cache] = [COMMANDS[name](), makeFolder()];
  const env = {
    ...driverEnvironment('pocl'),
    POCL_CACHE_DIR: process.env.POCL_CACHE_DIR ?? resolve('.cache/pocl'),
    XDG_CACHE_HOME: cache,
    OPENCV_OPENCL_DEVICE: ':CPU:',
  };
  return {
    cache,
    /** For `clwb` to replay its jobs with. */
    env,
    /** Without Capture. Gives what it printed. */
    run: () =>
      execFileSync(command[0]!, command.slice(1), { env: { ...process.env, ...env } }).toString(),
    capture: (options: CaptureOptions = {}) => capture(command, { ...options, env }),
  };
}
