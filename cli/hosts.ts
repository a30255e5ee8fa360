import { Option } from 'commander';
import { Task, type Engine } from '../engine';
import { stoppable } from '../engine/supervisor/failures';
import { expandHostNames, familyOf, LOCAL } from '../shared/device/host-name';
import { queueText, transferText, type HostChange } from '../shared/host';
import { fail, problem, ProblemError, type Problem } from '../shared/problem';
import type { TuneReport } from '../shared/tune/model';
import type { CliCommand, Outcome, Session } from './command';
import { plain, showStatus } from './terminal';

interface HostOptions {
  readonly host?: readonly string[];
  readonly srun?: string;
}

export const HOST_OPTIONS = [
  new Option(
    '--host <host>',
    `use an SSH host or slurm:PARTITION[:NODES][@LOGIN]; repeatable, and "${LOCAL}" is this machine`,
  ).argParser((name, names: string[] = []) => [...names, name]),
  new Option(
    '--srun <options>',
    'for a Slurm host, as in "--account=lab --gpus=1 --time=30"',
  ).argParser((text, earlier: string | undefined) => (earlier ? `${earlier} ${text}` : text)),
];

/** Any command that chooses among devices can choose among a host's. */
export const takesHost = (options: readonly Option[]): boolean =>
  options.some(({ long }) => long === '--device' || long === '--filter');

function showTransfer(change: HostChange): void {
  if (!('transfer' in change)) return;
  showStatus(change.transfer ? plain(transferText(change.name, change.transfer)) : '');
}

/** A wait can take hours, so it is told in a log as well as on a terminal: once for each reason. */
function queueTeller(): (change: HostChange) => void {
  const told = new Set<string>();
  return ({ name, queue }) => {
    const news = queue && `${queue.job} ${name} ${queue.reason}`;
    if (!news || told.has(news)) return;
    told.add(news);
    showStatus('');
    process.stderr.write(plain(`${name} waits in the queue: ${queueText(queue)}\n`));
  };
}

async function usable(engine: Engine, name: string): Promise<string> {
  const { devices, problems } = await engine.hosts.devices(name);
  if (!devices.length) throw new ProblemError(problems);
  return name;
}

/** One for each SSH host, and for each partition the node that comes first. */
function firstOfFamilies(engine: Engine, names: readonly string[]): Promise<string>[] {
  return [...new Set(names.map(familyOf))].map((family) => {
    const nodes = names.filter((name) => familyOf(name) === family);
    return Promise.any(nodes.map((name) => usable(engine, name))).catch((all: AggregateError) => {
      throw all.errors[0];
    });
  });
}

/** Gives the command's outcome if a host can't be used: it must not go on with the others alone. */
export async function connectHosts(
  { host, srun }: HostOptions,
  { engine, signal }: Session,
  { keepsLocal, takesLateHosts }: Pick<CliCommand, 'keepsLocal' | 'takesLateHosts'>,
): Promise<Outcome | undefined> {
  if (!host && srun === undefined) return undefined;
  engine.hosts.listeners.add(showTransfer).add(queueTeller());
  const machines = expandHostNames([...(keepsLocal ? [LOCAL] : []), ...(host ?? [])]);
  const names = machines.filter((name) => name !== LOCAL);
  const report = await new Task(engine, {}).report(async () => {
    const hosts = names.map((name) => engine.hosts.add(name, srun));
    if (srun !== undefined && !hosts.some(({ slurm }) => slurm))
      fail('input', '--srun needs a Slurm host, as in --host slurm:PARTITION.');
    const awaited = takesLateHosts
      ? firstOfFamilies(engine, names)
      : names.map((name) => usable(engine, name));
    const ready = await stoppable(Promise.all(awaited), signal);
    engine.machines = machines.filter((name) => name === LOCAL || ready.includes(name));
  });
  return report.status === 'ok' ? undefined : { report, json: { devices: [] } };
}

/** A warning for each node of Slurm that was asked for and had no part in a finished search. */
export function idleNodes(engine: Engine, report: TuneReport): Problem[] {
  if (report.status !== 'ok') return [];
  const shares = [report, ...(report.others ?? [])].flatMap(({ devices = [] }) => devices);
  const idle = engine.hosts.all.filter(
    ({ slurm, name }) => slurm && !shares.some(({ host }) => host === name),
  );
  return idle.map(({ name, status }) => {
    const unlike = 'It has no device that is equal to one in the search.';
    const why =
      status.problem?.message ??
      (status.listing ? unlike : 'The search ended before it was ready.');
    const details = { severity: 'warning', hints: status.problem?.hints } as const;
    return problem('device', `${name} took no part. ${why}`, details);
  });
}
