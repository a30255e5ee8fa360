import { LIMITS } from '../limits';
import { fail, formatPath, type JobPath } from '../problem';
import { isRecord, valueAt } from './json';
import type { Job, ProgramKeys } from './schema';

export interface PlacedProgram {
  /** Absent for the main program. */
  readonly name?: string;
  readonly keys: ProgramKeys;
  readonly path: JobPath;
}

/** The main program, and then the others. */
export const programsOf = (job: Job): PlacedProgram[] => [
  { keys: job, path: [] },
  ...Object.entries(job.programs ?? {}).map(([name, keys]) => ({
    name,
    keys,
    path: ['programs', name],
  })),
];

/** All that has `defines` of its own: each program, and each unit of a `link` that is no plain file. */
export const definersOf = (job: Job): Pick<ProgramKeys, 'defines'>[] =>
  programsOf(job).flatMap(({ keys }) => [
    keys,
    ...(keys.link ?? []).filter((unit) => typeof unit !== 'string'),
  ]);

/** The text of every macro, with its expressions as they are written. */
export const macroTextsOf = (job: Job): string[] =>
  definersOf(job).flatMap(({ defines = {} }) => Object.values(defines).map(String));

/** Refuses what the keys of a program can't mean together. */
export function checkPrograms(job: Job): void {
  const all = programsOf(job);
  if (all.length - 1 > LIMITS.programs) {
    const message = `The job has ${all.length - 1} programs. The limit is ${LIMITS.programs}.`;
    fail('input', message, { path: ['programs'] });
  }
  for (const { name, keys, path } of all) {
    const refuse = (message: string, key: string) =>
      fail('input', `${name ? formatPath(path) : 'The job'} ${message}`, { path: [...path, key] });
    const optional = !name && all.length > 1 && !keys.link?.length;
    if (!keys.sources.length && !keys.binary && !optional) refuse('needs "sources".', 'sources');
    if (keys.binary && keys.link?.length)
      refuse('has both "binary" and "link". Only sources can be linked.', 'link');
    if (keys.binary && keys.linkOptions)
      refuse('has both "binary" and "linkOptions". A binary takes "options".', 'linkOptions');
  }
}

/** Each source that a job names, the main program's first. It reads any JSON, even a half-typed job. */
export function sourcesNamedIn(keys: unknown): string[] {
  const [sources, link, programs] = ['sources', 'link', 'programs'].map((key) =>
    valueAt(keys, [key]),
  );
  const entries: unknown[] = [sources, link].flatMap((list) => (Array.isArray(list) ? list : []));
  return [...entries, ...(isRecord(programs) ? Object.values(programs) : [])].flatMap((entry) =>
    typeof entry === 'string' ? entry || [] : sourcesNamedIn(entry),
  );
}
