import { createHash } from 'node:crypto';
import { resolve } from 'node:path';
import { kernelsLaunched } from '../../shared/job/launches';
import { resolveDefines } from '../../shared/job/params';
import { programsOf, type PlacedProgram } from '../../shared/job/programs';
import type { Job, ProgramKeys } from '../../shared/job/schema';
import { programOf, unqualified } from '../../shared/kernel';
import { at, ProblemError, type JobPath, type Problem } from '../../shared/problem';
import { mapValues } from '../../shared/records';
import { assembleProgram, type AssembledJob, type AssembledProgram } from './assemble';
import type { Documents } from './documents';
import { parseOptions } from './options';

export interface JobSetting {
  /** What the paths are relative to. */
  readonly folder: string;
  readonly params: Readonly<Record<string, number>>;
  /** Build options, after each program's own. */
  readonly options?: string;
  /** In place of those that the job launches. */
  readonly kernels?: readonly string[];
}

const PROGRAM_KEYS = new Set(['sources', 'options', 'defines', 'link', 'linkOptions', 'binary']);

/** A problem and its fixes name a program's keys as if it were the main one. This moves them. */
export function moved(problem: Problem, move: (path: JobPath) => JobPath): Problem {
  const own = (path: JobPath) => (PROGRAM_KEYS.has(String(path[0])) ? move(path) : path);
  const { path, fixes } = problem;
  return {
    ...problem,
    ...(path && { path: own(path) }),
    ...(fixes && {
      fixes: fixes.map((fix) =>
        fix.job ? { ...fix, job: fix.job.map((edit) => ({ ...edit, path: own(edit.path) })) } : fix,
      ),
    }),
  };
}

/** A path that is there already stays. */
export const under = (base: JobPath) => (path: JobPath) =>
  base[0] === 'link' && path[0] === 'link' ? path : [...base, ...path];

function moving<T>(move: (path: JobPath) => JobPath, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    throw new ProblemError(error.problems.map((problem) => moved(problem, move)));
  }
}

function assembleOne(
  keys: ProgramKeys,
  setting: JobSetting,
  documents: Documents,
): AssembledProgram {
  const { folder, params, kernels } = setting;
  const specOf = (unit: Pick<ProgramKeys, 'sources' | 'options' | 'defines'>) => ({
    folder,
    sources: unit.sources,
    kernels,
    options: `${unit.options ?? ''} ${setting.options ?? ''}`,
    defines: resolveDefines(unit, params),
  });
  const units = (keys.link ?? []).map((entry, i) => {
    const plain = typeof entry === 'string';
    const base = plain ? [] : ['link', i];
    const move = (path: JobPath) =>
      plain && path[0] === 'sources' ? ['link', i] : [...base, ...path];
    const unit = moving(move, () =>
      assembleProgram(specOf(plain ? { ...keys, sources: [entry] } : entry), documents),
    );
    // With the contents in the name, a changed unit is a changed source for any driver's cache.
    const hash = createHash('sha256').update(unit.source.text).digest('hex').slice(0, 16);
    return { name: `clwb-${hash}-unit${i}.h`, unit, base };
  });
  const maps = new Map(units.map(({ name, unit, base }) => [name, { map: unit.map, base }]));
  const program = assembleProgram(specOf(keys), documents, maps);
  const { binary, linkOptions } = keys;
  if (binary) {
    const bytes = at(['binary'], () => documents.readBytes(resolve(folder, binary)));
    // Macros alone declare nothing.
    const text = keys.sources.length ? program.source.text : '';
    return { ...program, source: { ...program.source, text, binary: bytes.toString('base64') } };
  }
  if (!keys.link && linkOptions === undefined) return program;
  const link = {
    units: Object.fromEntries(units.map(({ name, unit }) => [name, unit.source])),
    options: at(['linkOptions'], () => parseOptions(linkOptions ?? '')).forDriver,
  };
  return { ...program, source: { ...program.source, link }, linked: units.map(({ unit }) => unit) };
}

/** Every program of a job, as the driver will be given it. */
export function assembleJob(job: Job, setting: JobSetting, documents: Documents): AssembledJob {
  const launched = setting.kernels ?? kernelsLaunched(job);
  const assemble = ({ name, keys, path }: PlacedProgram) => {
    const kernels = launched.filter((kernel) => programOf(kernel) === name).map(unqualified);
    return moving(under(path), () => assembleOne(keys, { ...setting, kernels }, documents));
  };
  const [main, ...others] = programsOf(job);
  const assembled = assemble(main!);
  if (!others.length) return assembled;
  const programs = Object.fromEntries(others.map((other) => [other.name!, assemble(other)]));
  return { ...assembled, programs };
}

/** The job with a change made to the source of each program, and of each unit linked with one. */
export function withSources<Assembled extends AssembledJob>(
  job: Assembled,
  change: (source: AssembledProgram['source']) => AssembledProgram['source'],
): Assembled {
  const deeply: typeof change = (source) => {
    const { link } = source;
    const changed = change(source);
    return link ? { ...changed, link: { ...link, units: mapValues(link.units, change) } } : changed;
  };
  const one = <P extends AssembledProgram>(program: P) => ({
    ...program,
    source: deeply(program.source),
  });
  return { ...one(job), ...(job.programs && { programs: mapValues(job.programs, one) }) };
}

export interface PlacedUnit {
  readonly unit: AssembledProgram;
  /** The name of its program. */
  readonly name?: string;
  /** Where its keys, such as `options`, stand in the job. */
  readonly base: JobPath;
}

/** `unitsOf`, each with its place. */
export const placedUnitsOf = (job: AssembledJob): PlacedUnit[] =>
  [[undefined, job] as const, ...Object.entries(job.programs ?? {})].flatMap(([name, program]) => {
    const bases = [[], ...Array.from(program.map.linked.values(), ({ base }) => base)];
    return [program, ...(program.linked ?? [])].map((unit, i) => ({
      unit,
      name,
      base: [...(name ? ['programs', name] : []), ...bases[i]!],
    }));
  });

/** The first unit that is built from a file. For any other file, the main program's. */
export const unitWith = (units: readonly PlacedUnit[], file: string | undefined): PlacedUnit =>
  units.find(({ unit }) => unit.map.files.some(({ path }) => path === file)) ?? units[0]!;

/** The program that has a kernel, by the job's name for the kernel. */
export const programWith = (job: AssembledJob, kernel: string): AssembledProgram =>
  job.programs?.[programOf(kernel) ?? ''] ?? job;
