import { execFile, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { makeFolder, writeFiles } from './folders';

/** Where build/unpack.mjs unpacks it. */
const FILES = resolve('.cache/slurm/usr');
const COMMANDS = ['srun', 'squeue', 'sinfo', 'scancel', 'scontrol'];
const START_TRIES = 300;

/** The daemons listen on every address, so they get a network that has only a loopback. */
const IN_NAMESPACE = `
  set -e
  ip link set lo up
  ip address add 127.0.0.2/8 dev lo
  "$0/slurmctld-wlm" -D -c >log 2>&1 & daemons=$!
  for node in n1 n2; do
    "$0/slurmd-wlm" -D -N $node -d "$0/slurmstepd-wlm" >$node.log 2>&1 & daemons="$daemons $!"
  done
  echo started
  read -r end || true
  kill $daemons
  wait
`;

const configFor = (folder: string, plugins: string, host = hostname().split('.')[0]) => `
ClusterName=test
SlurmctldHost=${host}(127.0.0.1)
SlurmUser=root
AuthType=auth/none
CredType=cred/none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=sched_interval=1,sched_min_interval=0
PreemptType=preempt/partition_prio
PreemptMode=CANCEL
ReturnToService=2
PluginDir=${plugins}
StateSaveLocation=${folder}/state
SlurmdSpoolDir=${folder}/spool-%n
SlurmctldPidFile=${folder}/ctld.pid
SlurmdPidFile=${folder}/%n.pid
NodeName=n1 NodeHostname=${host} NodeAddr=127.0.0.1 Port=17001 CPUs=1
NodeName=n2 NodeHostname=${host} NodeAddr=127.0.0.1 Port=17002 CPUs=1
PartitionName=p Nodes=ALL Default=YES State=UP
PartitionName=urgent Nodes=ALL State=UP PriorityTier=2
PartitionName=closed Nodes=ALL State=DOWN
`;

/**
 * A real Slurm with two nodes, each with room for one job. Jobs of the partition `urgent` pre-empt
 * those of `p`, and those of `closed` wait for ever. It needs root, for the namespace.
 */
export class Slurm {
  private readonly folder = makeFolder();
  /** Its commands enter the namespace, and so can reach no other cluster. */
  readonly bin = join(this.folder, 'bin');
  private readonly holder: ChildProcess;

  static async start(): Promise<Slurm> {
    const slurm = new Slurm();
    await slurm.ready().catch(async (error: unknown) => {
      await slurm.close();
      throw error;
    });
    return slurm;
  }

  private constructor() {
    const { folder } = this;
    if (!existsSync(FILES)) throw new Error('Slurm is not unpacked. Run "npm run test:outside".');
    const plugins = readdirSync(join(FILES, 'lib'))
      .map((name) => join(FILES, 'lib', name, 'slurm-wlm'))
      .find(existsSync)!;
    writeFiles(folder, { 'slurm.conf': configFor(folder, plugins) });
    for (const name of ['state', 'spool-n1', 'spool-n2']) mkdirSync(join(folder, name));
    const config = join(folder, 'slurm.conf');
    const PATH = `${process.env.PATH}:/usr/sbin:/sbin`;
    this.holder = spawn('unshare', ['--net', 'sh', '-c', IN_NAMESPACE, join(FILES, 'sbin')], {
      cwd: folder,
      env: { PATH, SLURM_CONF: config, LD_LIBRARY_PATH: plugins },
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    for (const name of COMMANDS) {
      const script = `#!/bin/sh
        export SLURM_CONF='${config}' LD_LIBRARY_PATH='${plugins}'
        exec nsenter --target ${this.holder.pid} --net '${FILES}/bin/${name}' "$@"`;
      writeFiles(this.bin, { [name]: script });
      chmodSync(join(this.bin, name), 0o755);
    }
  }

  async run(command: string, ...args: string[]): Promise<string> {
    return (await promisify(execFile)(join(this.bin, command), args)).stdout.trim();
  }

  /** A line for each job that holds a node or waits for one, in squeue's `format`. */
  async jobs(format = '%T'): Promise<string[]> {
    const lines = await this.run('squeue', '--noheader', `--format=${format}`);
    return lines.split('\n').filter(Boolean).sort();
  }

  async close(): Promise<void> {
    if (this.holder.exitCode !== null) return;
    this.holder.stdin!.end();
    await once(this.holder, 'exit');
  }

  private async ready(): Promise<void> {
    // Until then the holder may still be in this machine's network.
    const { done } = await this.holder.stdout![Symbol.asyncIterator]().next();
    if (done) throw new Error('No network namespace could be made for Slurm. That takes root.');
    for (let tries = 0; tries < START_TRIES; tries++) {
      const states = await this.run('sinfo', '-h', '-p', 'p', '-o', '%D %T').catch(() => '');
      if (states === '2 idle') return;
      await setTimeout(100);
    }
    const logs = ['log', 'n1.log'].map((name) => readFileSync(join(this.folder, name), 'utf8'));
    throw new Error(`Slurm did not start:\n${logs.join('\n').slice(-3000)}`);
  }
}
