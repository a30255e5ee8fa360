import { fail } from '../problem';

/** Stands for this machine in `--host` and in the filter term `host:`. */
export const LOCAL = 'local';

const MOST_CHARACTERS = 255;
const MOST_PORT = 65535;

// ssh puts the user and the host into the shell commands of ProxyCommand and Match exec, so
// neither may hold anything that a shell would read.
const USER = /\w[\w.+@-]*/.source;
const HOST = /\w[\w.+-]*/.source;
const IPV6 = /[\da-f]*:[\da-f]*:[\da-f:.]+/.source;
const NAME = new RegExp(
  `^(?:ssh://)?(${USER}@)?(?:(${IPV6})|(?:\\[(${IPV6})\\]|(${HOST}))(?::(\\d+))?)$`,
  'i',
);

/** Why ssh must not be given this name, if there is a reason. */
export function hostNameFault(name: string): string | undefined {
  if (!name) return 'Name a host: an alias from your SSH config, or user@host.';
  if (name === LOCAL) return `"${LOCAL}" stands for this machine.`;
  if (name.length > MOST_CHARACTERS) return `It has more than ${MOST_CHARACTERS} characters.`;
  if (/(^|@)-/.test(name)) return 'It begins with "-", so ssh would take it for an option.';
  if (/^ssh\s/.test(name)) return 'Leave out "ssh". Its options belong in your SSH config.';
  const match = NAME.exec(name);
  if (!match) return 'Write an alias from your SSH config, host, user@host or user@host:port.';
  const port = Number(match[5] ?? 1);
  return port < 1 || port > MOST_PORT ? `A port is from 1 to ${MOST_PORT}.` : undefined;
}

/** `login` is `user@host`, or the host alone. */
export function parseHostName(name: string): { login: string; port?: number } {
  const fault = hostNameFault(name);
  if (fault) fail('input', `${JSON.stringify(name.slice(0, 80))} is not a host name. ${fault}`);
  const [, user = '', address, bracketed, host, port] = NAME.exec(name)!;
  return { login: user + (address ?? bracketed ?? host), port: port ? Number(port) : undefined };
}

/** The host in a device's key. Absent for a device of this machine. */
export const hostOfKey = (key = ''): string | undefined => /^\["([^"]+)"/.exec(key)?.[1];
