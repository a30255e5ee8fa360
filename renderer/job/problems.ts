import type { Problem } from '../../shared/problem';
import { getDocument, useDocuments } from '../documents/store';
import { setProblems, useProblems } from '../problems/store';
import { editedSince } from './edited';
import { useJob } from './store';

const SOURCES = ['run', 'check', 'debug'] as const;
type Source = (typeof SOURCES)[number];

interface Waiting {
  readonly problems: readonly Problem[];
  /** The files that they point into. */
  readonly texts: Record<string, string>;
}

/** The problems of the jobs that are not in front. */
const waiting = new Map<string, Partial<Record<Source, Waiting>>>();

function setAside(jobPath: string, source: Source, problems: readonly Problem[]): void {
  const files = [jobPath, ...problems.flatMap(({ file }) => file ?? [])];
  const documents = files.flatMap((file) => getDocument(file) ?? []);
  const texts = Object.fromEntries(documents.map(({ path, text }) => [path, text]));
  waiting.set(jobPath, { ...waiting.get(jobPath), [source]: { problems, texts } });
}

/** For what a task found. The user may have turned to another job since it began. */
export function setJobProblems(
  jobPath: string | undefined,
  source: Source,
  found: readonly Problem[],
): void {
  if (jobPath === useJob.getState().jobPath) setProblems(source, found);
  else if (jobPath) setAside(jobPath, source, found);
}

/** Problems lists one job's at a time. The others' come back with their jobs, if still true. */
export function switchProblems(from: string | undefined, to: string | undefined): void {
  for (const source of SOURCES) {
    if (from) setAside(from, source, useProblems.getState().bySource[source] ?? []);
    const { problems = [], texts } = waiting.get(to ?? '')?.[source] ?? {};
    setProblems(source, editedSince(texts, useDocuments.getState()) ? [] : problems);
  }
  for (const path of waiting.keys()) if (path === to || !getDocument(path)) waiting.delete(path);
}

/** These point at text that has now changed. What happened on the device stays true. */
const STALE_AFTER_EDIT = new Set(['input', 'build', 'launch', 'device']);

/** A fix names places in the texts that it was found for, and may do harm in others. */
export const withoutFixes = (problems: readonly Problem[]): Problem[] =>
  problems.map((problem) => ({ ...problem, fixes: undefined }));

export function dropStaleProblems(): void {
  const { bySource } = useProblems.getState();
  // A build's squiggles follow the text until the next build.
  for (const source of [...SOURCES, 'build', 'lint', 'strings']) {
    const found = bySource[source] ?? [];
    const ofTask = SOURCES.some((task) => task === source);
    const kept = found.filter(({ kind }) => !ofTask || !STALE_AFTER_EDIT.has(kind));
    if (kept.length < found.length || kept.some(({ fixes }) => fixes?.length))
      setProblems(source, withoutFixes(kept));
  }
}
