import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { parseHostName } from '../../shared/device/host-name';

export const CONNECT_SECONDS = 8;

/** Keys, agents, jump hosts and host-key checks are left to the user's config. */
const OPTIONS = {
  // There is nobody to answer a prompt.
  BatchMode: 'yes',
  ConnectTimeout: CONNECT_SECONDS,
  ClearAllForwardings: 'yes',
  ForwardX11: 'no',
  // The user's shared connection is used, but none of their sessions may come to depend on ours.
  ControlMaster: 'no',
  RemoteCommand: 'none',
};

/** The program and its first arguments. Ours follow as words that no shell reads. */
function sshCommand(): string[] {
  const custom = process.env.CLWB_SSH?.trim();
  if (!custom) return ['ssh'];
  if (process.platform !== 'win32') return ['/bin/sh', '-c', `${custom} "$@"`, 'CLWB_SSH'];
  return custom.match(/(?:"[^"]*"|[^\s"])+/g)!.map((word) => word.replaceAll('"', ''));
}

/** Logs in to `host` and has its shell run `command`. */
export function startSsh(host: string, command: string): ChildProcessWithoutNullStreams {
  const { login, port } = parseHostName(host);
  const [program, ...args] = [
    ...sshCommand(),
    '-T',
    ...Object.entries(OPTIONS).flatMap(([name, value]) => ['-o', `${name}=${value}`]),
    ...(port ? ['-p', String(port)] : []),
    '--',
    login,
    command,
  ];
  // In a session of its own, a jump host's ssh can't prompt on the terminal either.
  return spawn(program!, args, { detached: process.platform !== 'win32', windowsHide: true });
}
