/** Guesses for the macros that a bare source expects its host to set. */
import type { Guess } from '../../shared/job/guess';
import { resolveDefines } from '../../shared/job/params';
import type { Job } from '../../shared/job/schema';
import { problem, ProblemError, type Fix, type Problem } from '../../shared/problem';
import type { JobRequest } from '../../shared/task';
import { assembleProgram } from '../source/assemble';
import { Documents } from '../source/documents';
import type { LoadedJob } from './load';

/** A fix, which says what it is a guess from, that adds one define. */
export type DefineFix = Required<Pick<Fix, 'job' | 'reason'>>;

/** The defines that a failed build's advice puts first. Where a misspelling is likelier, that comes first. */
export function definesOffered(error: unknown): DefineFix[] {
  const fixes =
    error instanceof ProblemError
      ? error.problems.flatMap(({ fixes = [] }) => fixes.slice(0, 1))
      : [];
  return fixes.filter(
    (fix): fix is Fix & DefineFix => fix.job?.[0]?.path[0] === 'defines' && !!fix.reason,
  );
}

export function withDefines(
  loaded: LoadedJob,
  fixes: readonly DefineFix[],
  { texts }: JobRequest,
): LoadedJob {
  const edits = new Map(
    fixes.map(({ job: [edit], reason }) => [edit!.path[1]!, { ...edit!, reason }]),
  );
  const added = Object.fromEntries(
    [...edits].map(([name, { value }]) => [name, value]),
  ) as Job['defines'];
  const job = { ...loaded.job, defines: { ...loaded.job.defines, ...added } };
  const guesses: Guess[] = [...edits.values()].map(({ path, reason }) => ({ path, reason }));
  const program = assembleProgram(
    { ...loaded.spec, defines: resolveDefines(job, {}) },
    new Documents(texts),
  );
  const source = { ...program.source, options: loaded.source.options };
  return { ...loaded, ...program, source, job, guesses: [...(loaded.guesses ?? []), ...guesses] };
}

/** Every task says so, since a wrong guess still builds. */
export function warnOfDefines({ job, guesses }: LoadedJob): Problem[] {
  if (!guesses) return [];
  const options = Object.entries(job.defines!).map(([name, value]) => `-D${name}=${value}`);
  const message = `The source uses macros that nothing defines, so they are guessed: ${options.join(' ')}.`;
  const hints = ['Give the right values with --options, or as the defines of a job.'];
  return [problem('build', message, { severity: 'warning', hints })];
}
