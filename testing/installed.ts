import { spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { quote } from 'shlex';
import { driverEnvironment } from './drivers';
import { makeFolder } from './folders';

/**
 * Gives a script that starts an installed program as on a user's machine: its `install` folder is
 * read-only, and the checkout and the `hidden` folders are empty. A mount namespace takes root.
 */
export function confined(program: string, install: string, ...hidden: string[]): string {
  const steps = [
    ...[process.cwd(), ...hidden].map((folder) => `mount -t tmpfs none ${quote(folder)}`),
    `mount --bind -o ro ${quote(install)} ${quote(install)}`,
    // The working folder would otherwise stay on the mount that it was opened on.
    'cd "$PWD"',
    `exec ${quote(program)} "$@"`,
  ];
  const start = `#!/bin/sh\nexec unshare --mount sh -c ${quote(steps.join(' && '))} sh "$@"\n`;
  const script = join(makeFolder({ start }), 'start');
  chmodSync(script, 0o755);
  return script;
}

/** The tutorial's first steps, on the application among the installed `examples`. */
export function captureCheckAndProfile(clwb: string, examples: string) {
  const work = makeFolder();
  const env = { ...process.env, ...driverEnvironment('pocl'), CLWB_DATA: join(work, 'data') };
  function report(command: string, ...args: string[]) {
    const options = { cwd: join(examples, 'contrast'), env, encoding: 'utf8' } as const;
    const { stdout, stderr } = spawnSync(clwb, [command, '--json', ...args], options);
    if (!stdout) throw new Error(stderr);
    return JSON.parse(stdout);
  }
  const build = ['sh', '-c', 'cc main.c -lOpenCL -o "$0" && "$0"', join(work, 'contrast')];
  const captured = report('capture', '--out', join(work, 'seen'), '--', ...build);
  const job = captured.kernels?.[0]?.jobs[0];
  if (!job) throw new Error(JSON.stringify(captured.problems));
  const checked = report('check', job, '--native');
  const profiled = report('profile', job, '--model', 'nvidia');
  return {
    captured: captured.kernels.map(({ name, launches }) => [name, launches]),
    checked: checked.problems.map(({ kind, line }) => [kind, line]),
    profiled: profiled.kernels?.[0]?.verdict.cause ?? profiled.problems,
  };
}

/** What those come to: the NaN at the square root, and the ids that run the wrong way. */
export const AS_IN_THE_TUTORIAL = {
  captured: [['contrast', 20]],
  checked: [['arithmetic', 17]],
  profiled: 'access',
};
