import { parseHostName } from '../../shared/device/host-name';
import { problem, type Problem } from '../../shared/problem';
import { SILENCE_LIMITS } from './heartbeat';
import { NO_NODE } from './relay-script';
import { CONNECT_SECONDS } from './ssh';

/** `ssh` is the command that logs in to the host from a terminal. */
type Cause = readonly [said: RegExp, reason: string, hint: (ssh: string) => string];

const CAUSES: readonly Cause[] = [
  [
    /HOST IDENTIFICATION HAS CHANGED/,
    'its host key has changed',
    (ssh) =>
      `Someone may be posing as it. If its owner confirms the change, "${ssh}" says how to remove the old key.`,
  ],
  [
    /Host key verification failed/,
    'its host key is not known yet',
    (ssh) => `Run "${ssh}" in a terminal once, and check the fingerprint that it shows.`,
  ],
  [
    /Permission denied \((?![^)]*publickey)/,
    'it takes no keys, and passwords are never asked for',
    () =>
      'Ask its owner to allow keys (PubkeyAuthentication). Or log in from a terminal first, and share that login with ControlMaster in your SSH config.',
  ],
  [
    /Too many authentication failures/,
    'it gave up before ssh had offered a key that it takes',
    () => 'Name the right key with IdentityFile and "IdentitiesOnly yes" in your SSH config.',
  ],
  [
    /Permission denied \(/,
    'it refused your key',
    () =>
      'Check the user name, install your key with ssh-copy-id, and unlock it with ssh-add. Passwords are never asked for.',
  ],
  [
    /Could not resolve hostname/,
    'its name could not be looked up',
    () => 'Check the spelling, your SSH config, and whether you need a VPN.',
  ],
  [
    /Connection refused/,
    'the connection was refused',
    () => 'Check the port, and that an SSH server is running there.',
  ],
  [
    /(Connection|Operation) timed out/,
    `it did not answer within ${CONNECT_SECONDS} s`,
    () => 'Check that it is switched on, and whether you need a VPN or a jump host.',
  ],
  [
    /No route to host|Network is unreachable|Host is down/,
    'the network has no way to it',
    () => 'Check your network, and whether you need a VPN or a jump host.',
  ],
  [
    /^CLWB_SSH: /m,
    'the command in CLWB_SSH could not be run',
    () => 'Correct CLWB_SSH, or unset it to use ssh.',
  ],
  [
    /^spawn .* ENOENT/,
    'the ssh command was not found',
    () => 'Install the OpenSSH client, or set CLWB_SSH to its path.',
  ],
  [
    /is not recognized as/,
    'it runs Windows',
    () => 'A host needs a POSIX shell. Connect to an SSH server inside WSL instead.',
  ],
];

function lastErrorLines(stderr: string): string[] {
  const words = stderr.trim().split(/\s*\n/).slice(-2).join(' ').slice(-400);
  return words ? [`ssh said: ${words.replace(/^ssh: /, '')}`] : [];
}

function terminalCommand(host: string): string {
  const { login, port } = parseHostName(host);
  return `ssh ${port ? `-p ${port} ` : ''}${login}`;
}

/** If that is what `stderr` says. `via` is the command that runs a program on the host. */
export function noNodeProblem(host: string, via: string, stderr: string): Problem | undefined {
  const [said, old] = new RegExp(`${NO_NODE} (?:v(\\S+))?`).exec(stderr) ?? [];
  if (!said) return undefined;
  const found = old ? `has Node ${old}` : 'has no Node.js';
  return problem('device', `${host} ${found}, and needs Node 18 or newer to run kernels.`, {
    manual: 'remote.md#when-it-fails',
    hints: [
      `Install it there or, if it is installed, put it on the PATH, so that "${via} node -v" finds it. Without root, unpack it from nodejs.org and link it as ~/.local/bin/node.`,
    ],
  });
}

/** Why ssh ended, or stayed `silent`, before the relay spoke. */
export function loginProblem(host: string, stderr: string, silent: boolean): Problem {
  const noNode = noNodeProblem(host, terminalCommand(host), stderr);
  if (noNode) return noNode;
  const [, reason, hint] = CAUSES.find(([said]) => said.test(stderr)) ?? [
    undefined,
    silent
      ? `the login did not finish within ${SILENCE_LIMITS.login} s`
      : 'ssh ended during the login',
    (ssh: string) => `"${ssh} node -v" must work in a terminal without asking anything.`,
  ];
  return problem('device', `Can't connect to ${host}: ${reason}.`, {
    manual: 'remote.md#when-it-fails',
    hints: [hint(terminalCommand(host)), ...lastErrorLines(stderr)],
  });
}

export function lostProblem(host: string, stderr: string, silent: boolean): Problem {
  const why = silent ? `: nothing came from it for ${SILENCE_LIMITS.client} s` : '';
  return problem('device', `The connection to ${host} was lost${why}.`, {
    manual: 'remote.md#when-it-fails',
    hints: ['The next run connects again.', ...lastErrorLines(stderr)],
  });
}
