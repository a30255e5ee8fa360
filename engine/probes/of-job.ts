import { kernelsLaunched } from '../../shared/job/launches';
import { listOf } from '../../shared/text/quote';
import { frontEndRequest, type PreparedJob, type Task } from '../pipeline';
import type { AssembledProgram } from '../source/assemble';
import { programWith } from '../source/programs';
import type { JobPlan } from './layout';
import type { Probe } from './probe';
import { flatten } from './program/flatten';
import { rewrite, subjectOf } from './rewrite';
import type { Subject, Wording } from './subject';

/** A job's programs with probes in them. */
export interface ProbedJob<Made> {
  readonly plan: JobPlan;
  /** What `make` gave for each program. */
  readonly made: readonly Made[];
  readonly wordings: readonly Wording[];
  /** What the probes can't follow, a sentence each. */
  readonly leftOut: readonly string[];
  /** The kernels that come from a binary, and so run as they are. */
  readonly unprobed: readonly string[];
}

/** Rewrites the kernels that a job launches. Fails with one problem where there is no Clang. */
export async function probeJob<Made extends { readonly probes: readonly Probe[] }>(
  task: Task,
  { loaded, device, job, build }: PreparedJob,
  make: (subject: Subject) => Made,
): Promise<ProbedJob<Made>> {
  const launched = kernelsLaunched(job.job);
  const byProgram = new Map<AssembledProgram, string[]>();
  const unprobed: string[] = [];
  // The run itself reports a name that the program lacks.
  for (const { name } of build.kernels) {
    if (!launched.includes(name) || name !== (job.kernel ?? name)) continue;
    const program = programWith(loaded, name);
    if (program.source.binary !== undefined) unprobed.push(name);
    else byProgram.set(program, [...(byProgram.get(program) ?? []), name]);
  }

  const wordings: Wording[] = [];
  const rewritten = [];
  for (const [program, names] of byProgram) {
    const units = [program, ...(program.linked ?? [])];
    const requests = await Promise.all(units.map((unit) => frontEndRequest(task, unit, device)));
    const subject = subjectOf(await flatten(task.engine.frontEnd, requests), names, wordings);
    const made = make(subject);
    rewritten.push({ subject, made, plan: rewrite(subject, made.probes) });
  }
  const leftOut = rewritten.flatMap(({ subject }) => subject.leftOut);
  if (unprobed.length)
    leftOut.push(`${listOf(unprobed, 'and')} ran without probes: the job has only a binary.`);
  return {
    plan: { programs: rewritten.map(({ plan }) => plan), keys: wordings.length },
    made: rewritten.map(({ made }) => made),
    wordings,
    leftOut,
    unprobed,
  };
}
