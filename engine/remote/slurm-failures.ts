import type { SlurmName } from '../../shared/device/host-name';
import { problem, type Problem } from '../../shared/problem';
import { noNodeProblem } from './failures';
import { SILENCE_LIMITS } from './heartbeat';

const REFUSALS: readonly (readonly [said: RegExp, reason: string, hint: string])[] = [
  [
    /srun: (command )?not found/,
    'srun was not found',
    'Name a login node that has it, as in slurm:PARTITION@LOGIN. If it comes from a module, load that at the top of ~/.bashrc there.',
  ],
  [/invalid partition/i, 'Slurm has no such partition', '"sinfo" lists the partitions.'],
  [
    /has been revoked|Job has been cancelled|already completing or completed/,
    'its job was cancelled while it waited in the queue',
    'The next run asks again.',
  ],
  [
    /Unable to contact slurm controller|Could not establish a configuration source/,
    "Slurm's controller could not be reached",
    '"sinfo" must work where srun runs.',
  ],
  [
    /Unable to allocate resources|srun: (unrecognized|invalid|option|error: Invalid)/,
    'Slurm refused the job',
    'Check the options for srun, such as the account, the GPUs and the time.',
  ],
];

const ENDINGS: readonly (readonly [said: RegExp, reason: string])[] = [
  [/DUE TO PREEMPTION/, 'Slurm pre-empted its job'],
  [/DUE TO TIME LIMIT/, 'its job reached its time limit'],
  [/DUE TO NODE FAILURE|Node failure/, 'its node failed'],
  [/oom[-_]kill|Out Of Memory/i, 'its job ran out of memory'],
  [/CANCELLED AT|Force Terminated/, 'its job was cancelled'],
];

function lastWords(stderr: string): string[] {
  const words = stderr.trim().split('\n').slice(-3).join(' ').slice(-400);
  return words ? [`Its last output was: ${words}`] : [];
}

/** Why srun ended before the relay spoke. */
export function refusalProblem(host: string, { partition }: SlurmName, stderr: string): Problem {
  const srun = `srun -p ${partition}`;
  const noNode = noNodeProblem(host, srun, stderr);
  if (noNode) return noNode;
  const [, reason, hint] = REFUSALS.find(([said]) => said.test(stderr)) ?? [
    undefined,
    'srun ended before a worker started',
    `"${srun} node -v" must work, with the same options.`,
  ];
  return problem('device', `Can't use ${host}: ${reason}.`, {
    manual: 'remote.md#a-slurm-cluster',
    hints: [hint, ...lastWords(stderr)],
  });
}

/** Why a job that had started has ended. */
export function allocationProblem(host: string, stderr: string, silent: boolean): Problem {
  const quiet = silent ? `nothing came from it for ${SILENCE_LIMITS.client} s` : undefined;
  const reason = ENDINGS.find(([said]) => said.test(stderr))?.[1] ?? quiet;
  return problem('device', `${host} was lost${reason ? `: ${reason}` : ''}.`, {
    manual: 'remote.md#a-slurm-cluster',
    hints: ['The next run asks for a new allocation.', ...lastWords(stderr)],
  });
}
