import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import type { SlurmName } from '../../shared/device/host-name';
import type { QueueWait } from '../../shared/host';
import { fail, type Problem } from '../../shared/problem';
import { loginProblem, lostProblem } from './failures';
import { SILENCE_LIMITS } from './heartbeat';
import { relayScript } from './relay-script';
import type { Route } from './route';
import { allocationProblem, refusalProblem } from './slurm-failures';
import { startSsh } from './ssh';

const ALIVE = 'clwb-alive';
const REASON = 'clwb-queue';
const ASK_EVERY_SECONDS = 30;

/**
 * Runs srun with its arguments; `$0` is the job's name. A waiting srun reads no input, so it would
 * not notice that we have gone, however we went. So `cat` reads for it, and has it ended after that.
 * The loop shows that the link lives, and asks why the job waits for as long as it does.
 */
const WATCHED_SRUN = [
  'exec 3<&0',
  // csh leaves a "!" alone only before a space.
  '{ cat; exec >&-; sleep 1; kill $$; } <&3 2>/dev/null | srun "$@" & srun=$! ',
  'trap "kill $srun" TERM HUP',
  'trap "" PIPE',
  `n=${ASK_EVERY_SECONDS - 1}`,
  `while kill -0 $srun 2>/dev/null; do echo ${ALIVE} >&2; sleep 1; n=$((n+1))`,
  `test $n = ${ASK_EVERY_SECONDS} && squeue -h -t PD -n "$0" -o "${REASON} %S %r" 2>/dev/null | grep . >&2 && n=0; done`,
].join('; ');

/** One job of Slurm: srun, here or on a login node, with the relay as its one task. */
export class SlurmRoute implements Route {
  /** A signal would make srun kill the relay before that has removed its files. */
  readonly windsDown: boolean;
  /** The loop beside srun has been heard, so a login has worked. */
  private reached = false;
  private wait: QueueWait | undefined;
  private unfinished = '';

  constructor(
    private readonly host: string,
    private readonly place: SlurmName,
    private readonly options: readonly string[],
    private readonly onWait: (wait: QueueWait | undefined) => void,
  ) {
    this.windsDown = !place.login;
  }

  start(relayBytes: number) {
    const { partition, login } = this.place;
    const name = `clwb-${randomBytes(4).toString('hex')}`;
    const ours = [`--partition=${partition}`, '--nodes=1', '--ntasks=1', '--unbuffered'];
    // With --unbuffered the task's output is a terminal, and the relay needs a pipe.
    const task = ['/bin/sh', '-c', `{ ${relayScript(relayBytes)}; } | cat`];
    const args = [
      '-c',
      WATCHED_SRUN,
      name,
      `--job-name=${name}`,
      ...this.options,
      ...ours,
      ...task,
    ];
    if (login) return startSsh(login, `exec sh ${args.map((word) => `'${word}'`).join(' ')}`);
    if (process.platform === 'win32')
      fail('device', `Windows has no srun. Name a login node: slurm:${partition}@LOGIN.`);
    // A node often has this machine's files, and so this Node.
    const env = {
      ...(!process.versions.electron && { CLWB_NODE: process.execPath }),
      ...process.env,
    };
    return spawn('/bin/sh', args, { env, detached: true });
  }

  hear(text: string, alive: (seconds: number) => void): string {
    const lines = (this.unfinished + text).split(/\r?\n/);
    this.unfinished = lines.pop()!;
    this.reached ||= lines.includes(ALIVE);
    if (this.reached) alive(SILENCE_LIMITS.queue);
    return lines
      .map((line) => (line && line !== ALIVE && !this.isNews(line) ? `${line}\n` : ''))
      .join('');
  }

  startProblem(stderr: string, silent: boolean): Problem {
    const { host, place } = this;
    if (place.login && (!this.reached || silent)) {
      if (this.wait) return lostProblem(place.login, stderr, false);
      if (!/srun/.test(stderr)) return loginProblem(place.login, stderr, silent);
    }
    return refusalProblem(host, place, stderr);
  }

  lostProblem(stderr: string, silent: boolean): Problem {
    return allocationProblem(this.host, stderr, silent);
  }

  /** Passes on what a line says of the queue. */
  private isNews(line: string): boolean {
    const [, job] = /^srun: job (\d+) queued and waiting/.exec(line) ?? [];
    const [, start, reason] = new RegExp(`^${REASON} (\\S+) (.*)`).exec(line) ?? [];
    if (job) this.wait = { job, since: Date.now() };
    else if (/^srun: job \d+ has been allocated/.test(line)) this.wait = undefined;
    else if (!start) return false;
    else if (!this.wait) return true;
    else {
      const known = { reason: reason === 'None' ? undefined : reason };
      this.wait = { ...this.wait, ...known, start: /^\d/.test(start) ? start : undefined };
    }
    this.onWait(this.wait);
    return true;
  }
}
