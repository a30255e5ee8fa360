import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { SavedData } from '../../shared/data/model';
import { slurmNameOf, type SlurmName } from '../../shared/device/host-name';
import type { HostStatus, Transfer } from '../../shared/host';
import { problem, ProblemError, problemsOf } from '../../shared/problem';
import { createSerialQueue } from '../../shared/serial';
import type { LinkEvent } from '../protocol/messages';
import { stoppable, Stopped } from '../supervisor/failures';
import type { Attachment, Environment, Host, Link } from '../supervisor/host';
import { Connection } from './connection';
import { dataUpload } from './data-files';
import { workerFilesFor, type WorkerFiles } from './worker-files';
import { pendingLink } from './pending-link';
import type { Route } from './route';
import { SlurmRoute } from './slurm-route';
import { sshRoute } from './ssh-route';
import { download, upload } from './transfer';

const PROGRESS_MS = 100;
/** Between the logins for a partition's nodes: sshd turns away some of more than ten at once. */
const LOGIN_GAP_MS = 250;

interface Session {
  readonly connection: Connection;
  readonly workerFiles: WorkerFiles;
}

/** Another machine, or a node of a Slurm partition. It connects when it is first needed, and again after a link is lost. */
export class RemoteHost implements Host {
  status: HostStatus = { state: 'connecting' };
  platform = 'linux';
  readonly slurm: SlurmName | undefined;
  /** The user's own, for the next allocation. */
  srunOptions: readonly string[] = [];
  private connection: Connection | undefined;
  private session: Promise<Session> | undefined;
  private installing: Promise<string> | undefined;
  /** Files take turns, so that workers that want the same one don't each send it. */
  private readonly inTurn = createSerialQueue();
  /** The user's path for each file sent, by its path on the host. */
  private readonly origins = new Map<string, string>();
  private closed = false;
  private releases = 0;

  constructor(
    readonly name: string,
    private readonly workerScript: string,
    private readonly onChange: (change: Partial<HostStatus>) => void,
  ) {
    this.slurm = slurmNameOf(name);
  }

  update(change: Partial<HostStatus>): void {
    this.status = { ...this.status, ...change };
    if (!this.closed) this.onChange(change);
  }

  async drivers(): Promise<readonly string[]> {
    return (await this.connect()).connection.ask('drivers', undefined);
  }

  async attach(): Promise<Attachment> {
    const { connection } = await this.connect();
    const { node, gpus } = this.status.system?.allocation ?? {};
    const machine = node ? JSON.stringify([this.slurm?.login, node]) : this.name;
    const confirm = () => connection.ask('describe', undefined);
    return { ended: connection.ended, confirm, machine, gpus };
  }

  launch(environment: Environment, listener: (event: LinkEvent) => void): Link {
    const ready = this.resume().then(async (session) => {
      // Each time, since anyone may clear a cache.
      const script = await this.install(session);
      return session.connection.launch.bind(session.connection, script, environment);
    });
    return pendingLink(ready, (event) => listener(this.withOwnPaths(event)));
  }

  async sendFile(path: string, signal?: AbortSignal): Promise<string> {
    const file = await dataUpload(path, signal);
    const { name, size } = file;
    const sent = this.inTurn(async () => {
      if (signal?.aborted) throw new Stopped();
      const { connection } = await this.resume();
      const [found] = await connection.ask('find', [{ name, size }]);
      if (!found!.present) {
        await this.withProgress(
          { direction: 'to', name: basename(path), total: size },
          (onProgress) => upload(connection, file, { signal, onProgress }),
        );
      }
      this.origins.set(found!.path, path);
      return found!.path;
    });
    return stoppable(sent, signal);
  }

  async fetchFile(
    path: string,
    save: (path: string) => Promise<SavedData>,
    signal?: AbortSignal,
  ): Promise<SavedData> {
    // A new connection would not have the buffers, and `save` says so.
    if (!this.session) return save(path);
    const { connection } = await stoppable(this.session, signal);
    const name = basename(path);
    const folder = await connection.ask('makeFolder', undefined);
    try {
      const saved = await save(`${folder}/${name}`);
      const fetched = this.withProgress(
        { direction: 'from', name, total: saved.bytes },
        (onProgress) => download(connection, saved, path, { signal, onProgress }),
      );
      await stoppable(fetched, signal);
      return { ...saved, path };
    } finally {
      connection.ask('removeFolder', folder).catch(() => {});
    }
  }

  /** Gives Slurm back its allocation, or its place in the queue. `attach` asks again. */
  release(): void {
    if (!this.slurm || !this.session) return;
    this.releases++;
    this.connection?.close(this.unallocated);
    this.session = undefined;
    this.update({ state: 'released', problem: this.unallocated });
  }

  get unallocated() {
    const hints = ["Run the job, or reconnect under Hosts. The editor's builds wait until then."];
    return problem('device', `${this.name} has no allocation now.`, { hints });
  }

  /** For good. */
  close(): void {
    this.closed = true;
    this.connection?.close(this.closedProblem);
  }

  private get closedProblem() {
    return problem('device', `${this.name} has been disconnected.`);
  }

  private connect(): Promise<Session> {
    if (this.closed) return Promise.reject(new ProblemError([this.closedProblem]));
    return (this.session ??= this.logIn());
  }

  /** For work that is under way. That must not find itself waiting in a queue. */
  private resume(): Promise<Session> {
    const { state, problem = this.unallocated } = this.status;
    return this.slurm && state !== 'connected'
      ? Promise.reject(new ProblemError([problem]))
      : this.connect();
  }

  private route(): Route {
    if (!this.slurm) return sshRoute(this.name);
    return new SlurmRoute(this.name, this.slurm, this.srunOptions, (queue) =>
      this.update({ state: queue ? 'queued' : 'connecting', queue }),
    );
  }

  private async logIn(): Promise<Session> {
    this.update({ state: 'connecting', problem: undefined });
    if (this.slurm?.login) {
      const { releases } = this;
      await setTimeout((this.slurm.copy - 1) * LOGIN_GAP_MS);
      if (this.closed || releases !== this.releases) throw new ProblemError([this.unallocated]);
    }
    const relay = readFileSync(join(dirname(this.workerScript), 'relay.cjs'));
    const connection = (this.connection = new Connection(
      this.name,
      this.route(),
      relay,
      (cause) => {
        this.session = this.installing = undefined;
        const state = this.status.state === 'connected' ? 'lost' : 'failed';
        this.update({ state, problem: cause, queue: undefined });
      },
    ));
    try {
      const system = await connection.ask('describe', undefined);
      this.platform = system.platform;
      const session = {
        connection,
        workerFiles: workerFilesFor(this.workerScript, this.name, system),
      };
      await connection.ask('loadKoffi', await this.install(session));
      this.update({ state: 'connected', system, queue: undefined });
      return session;
    } catch (error) {
      connection.close(problemsOf(error)[0]!);
      throw error;
    }
  }

  /** Gives the worker's path on the host. */
  private install(session: Session): Promise<string> {
    return (this.installing ??= this.sendWorkerFiles(session).finally(
      () => (this.installing = undefined),
    ));
  }

  private async sendWorkerFiles({ connection, workerFiles }: Session): Promise<string> {
    const found = await connection.ask(
      'find',
      workerFiles.map(({ name, size }) => ({ name, size })),
    );
    const missing = workerFiles.filter((_, i) => !found[i]!.present);
    const total = missing.reduce((sum, { size }) => sum + size, 0);
    await this.withProgress({ direction: 'to', name: 'the worker', total }, async (onProgress) => {
      let before = 0;
      for (const { name, size, bytes } of missing) {
        const read = (position: number, length: number) =>
          bytes.subarray(position, position + length);
        await upload(
          connection,
          { name, size, read },
          { onProgress: (n) => onProgress(before + n) },
        );
        before += size;
      }
    });
    return found[0]!.path;
  }

  /** Puts a transfer in the status while it lasts, unless it is over in a moment. */
  private async withProgress(
    transfer: Omit<Transfer, 'done'>,
    move: (onProgress: (done: number) => void) => Promise<void>,
  ): Promise<void> {
    let shown = performance.now();
    try {
      await move((done) => {
        if (performance.now() - shown < PROGRESS_MS) return;
        shown = performance.now();
        this.update({ transfer: { ...transfer, done } });
      });
    } finally {
      if (this.status.transfer) this.update({ transfer: undefined });
    }
  }

  private withOwnPaths(event: LinkEvent): LinkEvent {
    if (event.type !== 'reply' || !('problems' in event)) return event;
    const renamed = (text: string) =>
      [...this.origins].reduce((result, [there, here]) => result.split(there).join(here), text);
    const problems = event.problems.map((found) => ({ ...found, message: renamed(found.message) }));
    return { ...event, problems };
  }
}
