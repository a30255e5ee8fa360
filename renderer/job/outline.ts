import { parse } from 'jsonc-parser';
import { splitSourceName } from '../../shared/embedded/names';
import { dataFilesOf } from '../../shared/job/data-files';
import { sourcesNamedIn } from '../../shared/job/programs';
import type { Job } from '../../shared/job/schema';
import { sizesAsked } from '../../shared/job/shapes';
import { qualified } from '../../shared/kernel';
import { directoryOf, resolvePath } from '../../shared/paths';
import { mapValues } from '../../shared/records';
import type { TextDocument } from '../documents/store';

/** What the window must know of a job, even one that is half typed. */
export interface JobOutline {
  /** The files, absolute. */
  readonly sources: readonly string[];
  /** The same with the names of their strings: `/a/host.py#BLUR`. */
  readonly entries: readonly string[];
  /** The files of each further program, by its name. */
  readonly programs: Readonly<Record<string, readonly string[]>>;
  /** Those of the main program. */
  readonly main: readonly string[];
  /** Those that it reads or takes a size from, absolute. */
  readonly dataFiles: readonly string[];
  readonly deviceFilter?: string;
  /** Changes whenever the job may build other kernels from the same text. */
  readonly buildKey: string;
}

const outlines = new WeakMap<TextDocument, JobOutline>();

function readOutline({ path, text }: TextDocument): JobOutline {
  const job = Object(parse(text)) as Record<string, unknown>;
  const { device } = job;
  const entries = sourcesNamedIn(job).map((source) => resolvePath(directoryOf(path), source));
  const settings = ['options', 'defines', 'link', 'linkOptions', 'binary', 'programs'].map(
    (key) => job[key],
  );
  const filesOf = (keys: unknown) =>
    sourcesNamedIn(keys).map(
      (source) => splitSourceName(resolvePath(directoryOf(path), source)).file,
    );
  const named = entries.map(splitSourceName);
  const sized = sizesAsked(job).flatMap(({ subject }) => /^'(.*)'$/.exec(subject)?.[1] ?? []);
  const dataFiles = [...dataFilesOf(job as Job).keys(), ...sized];
  return {
    dataFiles: dataFiles.map((name) => resolvePath(directoryOf(path), name)),
    sources: [...new Set(named.map(({ file }) => file))],
    entries,
    programs: mapValues(Object(job.programs), filesOf),
    main: filesOf({ ...job, programs: undefined }),
    deviceFilter: typeof device === 'string' ? device : undefined,
    buildKey: JSON.stringify([device, settings, named.flatMap(({ name }) => name ?? [])]),
  };
}

export function outlineOf(job: TextDocument): JobOutline {
  if (!outlines.has(job)) outlines.set(job, readOutline(job));
  return outlines.get(job)!;
}

/** The job's name for a kernel that is written in a file: that of the first program built from it. */
export function kernelIn(job: TextDocument | undefined, file: string, name: string): string {
  if (!job || outlineOf(job).main.includes(file)) return name;
  const [program] =
    Object.entries(outlineOf(job).programs).find(([, files]) => files.includes(file)) ?? [];
  return qualified(program, name);
}
