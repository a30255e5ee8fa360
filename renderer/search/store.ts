import { create } from 'zustand';
import { SEARCH_LIMITS } from '../../shared/ipc/files';
import { baseName, isWithin, relativePath } from '../../shared/paths';
import { messageOf } from '../../shared/problem';
import { allDocuments, getDocument, hasTab, isDirty, useDocuments } from '../documents/store';
import { useFolder } from '../files/store';
import { call } from '../ipc';
import { withMatcher, type Ask } from './guarded';
import type { Match, Query } from './match';

export interface FileMatches {
  readonly path: string;
  readonly matches: readonly Match[];
}

interface Results {
  readonly files: readonly FileMatches[];
  readonly status: 'idle' | 'searching' | 'done' | 'stopped' | 'failed';
  readonly error?: string;
  /** How many files were binary, too large or not readable. */
  readonly skipped: number;
  /** The limit that kept the search from covering everything. */
  readonly cut?: 'files' | 'matches';
}

export const useQuery = create<Query & { readonly globs: string; readonly replacement: string }>(
  () => ({
    text: '',
    matchCase: false,
    wholeWord: false,
    regex: false,
    globs: '',
    replacement: '',
  }),
);

const NOTHING: Results = {
  files: [],
  status: 'idle',
  error: undefined,
  skipped: 0,
  cut: undefined,
};

export const useResults = create(() => NOTHING);
const { getState, setState } = useResults;

export const countOf = (files: readonly FileMatches[]): number =>
  files.reduce((sum, { matches }) => sum + matches.length, 0);

/** A file's path from the open folder, if it lies there. */
export function inFolder(path: string): string | undefined {
  const { root } = useFolder.getState();
  return root && isWithin(root, path) ? relativePath(root, path) : undefined;
}

/** A job that was only inferred is no file of the user's. */
const openFiles = () =>
  allDocuments().flatMap((one) => (one.onDisk || isDirty(one) || hasTab(one.path) ? one.path : []));

/** Adds the matches in `all` to the results, in place of those that these files had. */
async function scan(ask: Ask, all: readonly string[], signal: AbortSignal): Promise<void> {
  const { globs, ...query } = useQuery.getState();
  const names = all.map((path) => inFolder(path) ?? baseName(path));
  const taken = await ask('the names of the files', (remote) => remote.taken(names, globs));
  const paths = all.filter((_, i) => taken[i]);
  for (let start = 0; start < paths.length; start += SEARCH_LIMITS.batch) {
    const batch = paths.slice(start, start + SEARCH_LIMITS.batch);
    const texts = await call(
      'files.texts',
      batch.filter((path) => !getDocument(path)),
    );
    const files = [...getState().files];
    let { skipped, cut } = getState();
    for (const path of batch) {
      const text = getDocument(path)?.text ?? texts[path];
      if (text === null) skipped++;
      const place = files.findIndex((file) => file.path === path);
      if (place >= 0) files.splice(place, 1);
      const room = SEARCH_LIMITS.matches - countOf(files);
      const found = text ? await ask(baseName(path), (r) => r.findIn(text, query, room + 1)) : [];
      const matches = found.slice(0, room);
      if (matches.length) files.splice(place < 0 ? files.length : place, 0, { path, matches });
      if (found.length > room) cut = 'matches';
      if (found.length > room) break;
    }
    signal.throwIfAborted();
    setState({ files, skipped, cut });
    if (cut === 'matches') return;
  }
}

let controller = new AbortController();
/** The search that waits for a pause in typing. */
let typing: ReturnType<typeof setTimeout> | undefined;

async function start(work: (ask: Ask, signal: AbortSignal) => Promise<void>): Promise<void> {
  controller.abort();
  const { signal } = (controller = new AbortController());
  try {
    await withMatcher(signal, (ask) => work(ask, signal));
    if (!signal.aborted) setState({ status: 'done' });
  } catch (error) {
    if (!signal.aborted) setState({ status: 'failed', error: messageOf(error) });
  }
}

export function stopSearch(): void {
  clearTimeout(typing);
  controller.abort();
  if (getState().status === 'searching') setState({ status: 'stopped' });
}

const edited = new Set<string>();

export async function search(): Promise<void> {
  clearTimeout(typing);
  edited.clear();
  if (!useQuery.getState().text) return (controller.abort(), setState(NOTHING));
  setState({ ...NOTHING, status: 'searching' });
  await start(async (ask, signal) => {
    const { root } = useFolder.getState();
    const listing = root ? await call('files.list', { path: root, deep: true }) : undefined;
    signal.throwIfAborted();
    if (listing?.cut) setState({ cut: 'files' });
    const listed = listing?.entries.map(({ path }) => path) ?? [];
    await scan(ask, [...new Set([...openFiles(), ...listed])], signal);
  });
  await searchEdited();
}

/** Only the documents that changed are searched again, and the results stay in view meanwhile. */
async function searchEdited(): Promise<void> {
  if (getState().status !== 'done' || !edited.size) return;
  const { documents } = useDocuments.getState();
  const [paths, open] = [[...edited], openFiles()];
  const gone = paths.filter(
    (path) => !open.includes(path) && (getDocument(path) || !inFolder(path)),
  );
  setState(({ files }) => ({ files: files.filter(({ path }) => !gone.includes(path)) }));
  await start(async (ask, signal) => {
    await scan(
      ask,
      paths.filter((path) => !gone.includes(path)),
      signal,
    );
    // An edit made meanwhile is owed another search.
    if (documents === useDocuments.getState().documents) edited.clear();
  });
}

const PAUSE_MS = 250;

/** Searches, and keeps the results in step with the fields and the open files until it is stopped. */
export function followSearch(): () => void {
  let editing: typeof typing;
  function soon() {
    if (!useQuery.getState().text) return void search();
    // Results of another query must not pass for this one's.
    controller.abort();
    setState({ status: 'searching' });
    clearTimeout(typing);
    typing = setTimeout(() => void search(), PAUSE_MS);
  }
  const subscriptions = [
    useQuery.subscribe((now, before) => now.replacement === before.replacement && soon()),
    useFolder.subscribe((now, before) => now.root !== before.root && soon()),
    useDocuments.subscribe(({ documents }, { documents: before }) => {
      if (documents === before || getState().status === 'idle') return;
      for (const path in { ...documents, ...before })
        if (documents[path]?.text !== before[path]?.text) edited.add(path);
      clearTimeout(editing);
      editing = setTimeout(() => void searchEdited(), PAUSE_MS);
    }),
  ];
  void search();
  return () => {
    for (const unsubscribe of subscriptions) unsubscribe();
    clearTimeout(editing);
    stopSearch();
  };
}
