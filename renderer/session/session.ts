import { shallow } from 'zustand/shallow';
import { isJobFile } from '../../shared/job/schema';
import { refreshDocument } from '../documents/disk';
import { withPaths } from '../documents/halves';
import {
  addTab,
  allDocuments,
  getDocument,
  isDirty,
  loadDocument,
  setHalves,
  showDocument,
  useDocuments,
} from '../documents/store';
import { isUntitled } from '../documents/untitled';
import { chooseJob, chosen, jobFor, openJobs } from '../job/active';
import { useJob } from '../job/store';
import { isInSight, sourcesFirst } from '../job/unsaved';
import { attempt } from '../workbench/notices';
import { readSlice, storeOften } from '../workbench/persist';
import { contributions } from '../workbench/registry';
import { DRAFTS, JOBS, TABS } from '../workbench/slices';
import { loadSources } from '../workspace/open';

const { setState, subscribe } = useDocuments;

/** Says whether there was one. A file that has gone loses its tab, unless it has unsaved text. */
export async function restoreSession(): Promise<boolean> {
  const drafts = readSlice(DRAFTS)?.documents ?? [];
  const stored = readSlice(TABS);
  const jobs = readSlice(JOBS);
  for (const [path, job] of Object.entries(jobs?.chosen ?? {})) chosen.set(path, job);
  const tabs = stored?.halves.flatMap((half) => half.tabs) ?? [];
  const wanted = [...new Set([...tabs, ...drafts.map(({ path }) => path)])];
  setState({ documents: Object.fromEntries(drafts.map((draft) => [draft.path, draft])) });
  await Promise.all([
    ...drafts.map(({ path }) => refreshDocument(path)),
    ...[...wanted, ...(jobs?.open ?? [])].map((path) => attempt(() => loadDocument(path))),
  ]);
  // A job that was inferred and never edited is inferred again.
  for (const path of wanted) {
    if (getDocument(path) && !isJobFile(path)) await attempt(() => jobFor(path));
  }
  await Promise.all(openJobs().map(loadSources));

  const isKnown = (id: string) => contributions('pages').some((page) => page.id === id);
  const halves = (stored?.halves ?? []).map((half) => {
    const pages = half.pages.filter(isKnown);
    const page = pages.find((id) => id === half.page);
    return withPaths({ ...half, pages, page }, (path) => getDocument(path)?.path);
  });
  setHalves(halves, stored && { focused: stored.focused, direction: stored.direction });
  for (const draft of sourcesFirst(currentDrafts())) if (!isInSight(draft)) addTab(draft.path);
  const {
    active,
    tabs: [first],
  } = useDocuments.getState();
  if (first && !active) showDocument(first);
  if (jobs?.active && getDocument(jobs.active)) chooseJob(jobs.active);
  return !!stored || !!first;
}

/** A job has no tab as a rule, and may have any name, so the tabs alone would not bring it back. */
export function keepJobs(): void {
  let stored = '';
  const snapshot = () => ({
    open: openJobs().flatMap(({ path, onDisk }) => (onDisk ? path : [])),
    active: useJob.getState().jobPath,
    chosen: Object.fromEntries([...chosen].filter((pair) => pair.every(getDocument))),
  });
  const changed = storeOften(JOBS, snapshot);
  function follow() {
    const now = JSON.stringify(snapshot());
    if (now !== stored) changed();
    stored = now;
  }
  subscribe(follow);
  useJob.subscribe(follow);
}

/** All that is nowhere on disk but here. */
const currentDrafts = () =>
  allDocuments().filter(
    (open) => isDirty(open) || open.deleted || (isUntitled(open.path) && !isJobFile(open.path)),
  );

export function keepDrafts(): void {
  let seen = currentDrafts();
  let stored = true;
  const snapshot = () => DRAFTS.schema.parse({ documents: currentDrafts() });
  const changed = storeOften(DRAFTS, snapshot, { onOutcome: (outcome) => (stored = outcome) });
  // A draft that the file has caught up with must not come back at a later start.
  changed();
  subscribe(() => {
    const drafts = currentDrafts();
    if (!shallow(drafts, seen)) changed();
    seen = drafts;
  });
  window.addEventListener('beforeunload', (event) => {
    if (stored || !allDocuments().some(isDirty)) return;
    event.preventDefault();
    // Chromium before 119 heeds only this.
    event.returnValue = 'unsaved';
  });
}
