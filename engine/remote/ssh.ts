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

/** A command over SSH skips the part of .bashrc in which version managers put Node on the PATH. */
const NODES = [
  '"$CLWB_NODE"',
  'node',
  'nodejs',
  '"$HOME"/.local/bin/node',
  '"$HOME"/.nvm/versions/node/*/bin/node',
  '"$HOME"/.volta/bin/node',
  '"$HOME"/.local/share/fnm/aliases/default/bin/node',
  '"$HOME"/.local/share/mise/shims/node',
  '/opt/homebrew/bin/node',
];

/** Printed, with the version of any older Node, where none will do. */
export const NO_NODE = 'clwb-no-node';

/** Runs the program that comes first on standard input. */
const loader = (bytes: number) =>
  `const relay=Buffer.alloc(${bytes});` +
  'for(let n=0;n<relay.length;)n+=fs.readSync(0,relay,n,relay.length-n)||process.exit(1);' +
  'eval(String(relay))';

/** One line with no quote, backslash or "!" inside, which every login shell then reads alike. */
const remoteCommand = (relayBytes: number) =>
  `exec sh -c 'for node in ${NODES.join(' ')}; do v=$("$node" -v 2>/dev/null </dev/null); ` +
  `case $v in v1[89].*|v[2-9][0-9].*) exec "$node" -e "${loader(relayBytes)}";; v*) old=$v;; esac; ` +
  `done; echo "${NO_NODE} $old" >&2; exit 1'`;

/** The program and its first arguments. Ours follow as words that no shell reads. */
function sshCommand(): string[] {
  const custom = process.env.CLWB_SSH?.trim();
  if (!custom) return ['ssh'];
  if (process.platform !== 'win32') return ['/bin/sh', '-c', `${custom} "$@"`, 'CLWB_SSH'];
  return custom.match(/(?:"[^"]*"|[^\s"])+/g)!.map((word) => word.replaceAll('"', ''));
}

/** Logs in to `host` and starts `relay` there. */
export function startSsh(host: string, relay: Buffer): ChildProcessWithoutNullStreams {
  const { login, port } = parseHostName(host);
  const [program, ...args] = [
    ...sshCommand(),
    '-T',
    ...Object.entries(OPTIONS).flatMap(([name, value]) => ['-o', `${name}=${value}`]),
    ...(port ? ['-p', String(port)] : []),
    '--',
    login,
    remoteCommand(relay.length),
  ];
  // In a session of its own, a jump host's ssh can't prompt on the terminal either.
  const ssh = spawn(program!, args, { detached: process.platform !== 'win32', windowsHide: true });
  // A write to a dead ssh fails, and its exit tells the cause.
  ssh.stdin.on('error', () => {});
  ssh.stdin.write(relay);
  return ssh;
}

/** Ends its proxy commands too. */
export function endSsh(ssh: ChildProcessWithoutNullStreams): void {
  for (const stream of ssh.stdio) stream?.destroy();
  ssh.unref();
  if (!ssh.pid || ssh.exitCode !== null || ssh.signalCode !== null) return;
  try {
    process.kill(process.platform === 'win32' ? ssh.pid : -ssh.pid);
  } catch {
    // It has just ended by itself.
  }
}
