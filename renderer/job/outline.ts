import { parse } from 'jsonc-parser';
import { splitSourceName } from '../../shared/embedded/names';
import { sourcesNamedIn } from '../../shared/job/programs';
import { directoryOf, resolvePath } from '../../shared/paths';
import type { TextDocument } from '../documents/store';

/** What the window must know of a job, even one that is half typed. */
export interface JobOutline {
  /** The files, absolute. */
  readonly sources: readonly string[];
  /** The same with the names of their strings: `/a/host.py#BLUR`. */
  readonly entries: readonly string[];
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
  const named = entries.map(splitSourceName);
  return {
    sources: [...new Set(named.map(({ file }) => file))],
    entries,
    deviceFilter: typeof device === 'string' ? device : undefined,
    buildKey: JSON.stringify([device, settings, named.flatMap(({ name }) => name ?? [])]),
  };
}

export function outlineOf(job: TextDocument): JobOutline {
  if (!outlines.has(job)) outlines.set(job, readOutline(job));
  return outlines.get(job)!;
}
