import { execFileSync, spawn } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { userInfo } from 'node:os';
import { delimiter, join } from 'node:path';
import { makeFolder, writeFiles } from './folders';
import { childrenOf } from './processes';

/** As root, sshd will not start without the empty folder that its service would have made. */
const PRIVILEGE_FOLDER = '/run/sshd';

function findProgram(name: string): string {
  const folders = [...process.env.PATH!.split(delimiter), '/usr/sbin'];
  const path = folders.map((folder) => join(folder, name)).find(existsSync);
  if (!path) throw new Error(`${name} is not installed. Run "npm run setup".`);
  return path;
}

const descendantsOf = (pid: number): number[] =>
  childrenOf(pid).flatMap((child) => [child, ...descendantsOf(child)]);

/**
 * OpenSSH's own server on a loopback port, with throwaway keys and a home of its own. We listen
 * and start an sshd for each connection, as inetd would, so that a test can cut or stall the link.
 */
export class Sshd {
  readonly folder = makeFolder();
  readonly cache = join(this.folder, 'home/.cache/cl-workbench');
  /** Every name leads to this server. `stranger` has a key that it refuses, and `unknown` no host key. */
  readonly env = { CLWB_SSH: `ssh -F '${this.folder}/config'` };
  logins = 0;
  /** Both ways together. */
  bytes = 0;
  port = 0;
  private readonly links = new Map<Socket, number>();
  private readonly server = createServer({ noDelay: true }, (socket) => this.serve(socket));

  /** `variables` are set for the commands that it runs. */
  static async start(variables: Record<string, string>): Promise<Sshd> {
    const sshd = new Sshd(variables);
    await sshd.open();
    sshd.writeClientConfig();
    return sshd;
  }

  private constructor(variables: Record<string, string>) {
    const { folder } = this;
    if (userInfo().uid === 0) mkdirSync(PRIVILEGE_FOLDER, { recursive: true, mode: 0o755 });
    for (const key of ['host', 'user', 'stranger']) {
      execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', join(folder, key)]);
    }
    for (const name of ['bin', 'home', 'tmp']) mkdirSync(join(folder, name));
    symlinkSync(process.execPath, join(folder, 'bin/node'));
    const environment = {
      HOME: join(folder, 'home'),
      TMPDIR: join(folder, 'tmp'),
      PATH: `${folder}/bin:/usr/bin:/bin`,
      ...variables,
    };
    const assignments = Object.entries(environment).map(([name, value]) => `"${name}=${value}"`);
    const config = [
      `HostKey "${folder}/host"`,
      `AuthorizedKeysFile "${folder}/user.pub"`,
      'AuthenticationMethods publickey',
      'StrictModes no',
      'PermitUserRC no',
      'DisableForwarding yes',
      `SetEnv ${assignments.join(' ')}`,
      `ForceCommand /bin/sh -c '. "$HOME/startup"; eval "$SSH_ORIGINAL_COMMAND"'`,
    ];
    writeFiles(folder, { sshd_config: config.join('\n') });
    this.setStartup('');
  }

  /** Shell commands that run before each command, as a .bashrc does. */
  setStartup(script: string): void {
    writeFiles(this.folder, { 'home/startup': script });
  }

  /** On the same port as before, if it was open before. */
  async open(): Promise<void> {
    await new Promise<void>((listening) => this.server.listen(this.port, '127.0.0.1', listening));
    this.port = (this.server.address() as AddressInfo).port;
  }

  /** The link breaks, and both ends are told. */
  cut(): void {
    for (const socket of this.links.keys()) socket.destroy();
  }

  /** The link carries nothing more, and neither end is told. */
  stall(): void {
    for (const socket of this.links.keys()) socket.removeAllListeners('data').cork();
  }

  close(): void {
    this.server.close();
    this.cut();
  }

  /** The workers that run under it. */
  workers(): number[] {
    return [...this.links.values()].flatMap(descendantsOf).filter((pid) => {
      try {
        return readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(`${this.cache}/workers/`);
      } catch {
        return false;
      }
    });
  }

  private serve(socket: Socket): void {
    const args = ['-i', '-f', join(this.folder, 'sshd_config'), '-E', join(this.folder, 'log')];
    const sshd = spawn(findProgram('sshd'), args, { stdio: ['pipe', 'pipe', 'ignore'] });
    this.logins++;
    this.links.set(socket, sshd.pid!);
    for (const stream of [socket, sshd.stdin]) stream.on('error', () => {});
    for (const stream of [socket, sshd.stdout]) {
      stream.on('data', (chunk: Buffer) => (this.bytes += chunk.length));
    }
    socket.pipe(sshd.stdin);
    sshd.stdout.pipe(socket);
    socket.on('close', () => {
      this.links.delete(socket);
      sshd.stdin.destroy();
      sshd.stdout.destroy();
    });
  }

  private writeClientConfig(): void {
    const { folder } = this;
    const config = [
      'Host stranger',
      `IdentityFile "${folder}/stranger"`,
      'Host unknown',
      'UserKnownHostsFile /dev/null',
      'Host * !stranger',
      `IdentityFile "${folder}/user"`,
      'Host *',
      'HostName 127.0.0.1',
      `Port ${this.port}`,
      'HostKeyAlias test-server',
      `UserKnownHostsFile "${folder}/known_hosts"`,
      'GlobalKnownHostsFile /dev/null',
      'IdentitiesOnly yes',
      'IdentityAgent none',
      // The default exchange costs several times as much.
      'KexAlgorithms curve25519-sha256',
    ];
    const known = `test-server ${readFileSync(join(folder, 'host.pub'), 'utf8')}`;
    writeFiles(folder, { config: config.join('\n'), known_hosts: known });
  }
}
