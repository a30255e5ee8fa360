import { LIMITS } from '../limits';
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

/** `slurm:2222` is a port of the machine named slurm. */
const isSlurm = (name: string): boolean => /^slurm:(?!\d+$)/.test(name);
const SLURM = /^slurm:(\w[\w.,+-]*)(?::(\d+)|#([1-9]\d{0,3}))?(?:@(.*))?$/s;

/** A node of a Slurm partition. */
export interface SlurmName {
  readonly partition: string;
  /** Tells apart the nodes of one partition; from 1. */
  readonly copy: number;
  /** The SSH host where srun runs. Absent for this machine. */
  readonly login?: string;
}

export function slurmNameOf(name: string): SlurmName | undefined {
  const [, partition, , copy = 1, login] = (isSlurm(name) && SLURM.exec(name)) || [];
  return partition ? { partition, copy: Number(copy), login } : undefined;
}

const slurmName = ({ partition, copy, login }: SlurmName): string =>
  `slurm:${partition}${copy > 1 ? `#${copy}` : ''}${login ? `@${login}` : ''}`;

/** The same for all the nodes of a partition. Any other host's is its name. */
export function familyOf(name: string): string {
  const slurm = slurmNameOf(name);
  return slurm ? slurmName({ ...slurm, copy: 1 }) : name;
}

/** A name for each host. `slurm:gpu:2`, like `slurm:gpu` twice, is `slurm:gpu` and `slurm:gpu#2`. */
export function expandHostNames(names: readonly string[]): string[] {
  const hosts = new Set<string>();
  for (const name of names) {
    const slurm = !hostNameFault(name) && slurmNameOf(name);
    if (!slurm) hosts.add(name);
    else {
      const wanted = hosts.size + Number(SLURM.exec(name)![2] ?? 1);
      for (let { copy } = slurm; hosts.size < wanted; copy++)
        hosts.add(slurmName({ ...slurm, copy }));
    }
  }
  return [...hosts];
}

/** Why this names no host, if there is a reason. */
export function hostNameFault(name: string): string | undefined {
  if (!isSlurm(name) || name.length > MOST_CHARACTERS) return sshNameFault(name);
  const [match, , nodes = 1, , login] = SLURM.exec(name) ?? [];
  if (!match)
    return 'Write slurm:PARTITION, slurm:PARTITION@LOGIN or, for four nodes, slurm:PARTITION:4.';
  if (+nodes < 1 || +nodes > LIMITS.slurmNodes) return `Ask for 1 to ${LIMITS.slurmNodes} nodes.`;
  return login === undefined ? undefined : sshNameFault(login);
}

export function checkHostName(name: string, fault = hostNameFault(name)): void {
  if (fault) fail('input', `${JSON.stringify(name.slice(0, 80))} is not a host name. ${fault}`);
}

/** Why ssh must not be given this name, if there is a reason. */
function sshNameFault(name: string): string | undefined {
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
  checkHostName(name, sshNameFault(name));
  const [, user = '', address, bracketed, host, port] = NAME.exec(name)!;
  return { login: user + (address ?? bracketed ?? host), port: port ? Number(port) : undefined };
}

/** The host in a device's key. Absent for a device of this machine. */
export const hostOfKey = (key = ''): string | undefined => /^\["([^"]+)"/.exec(key)?.[1];
