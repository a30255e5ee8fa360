import type { Entry, Listing } from '../../shared/ipc/files';
import { directoryOf, isWithin } from '../../shared/paths';
import { useWatchedFolders } from '../documents/disk';
import { noteRecent } from '../documents/recent';
import { useDocuments } from '../documents/store';
import { bridge, call } from '../ipc';
import { showSidebar } from '../workbench/layout';
import { attempt } from '../workbench/notices';
import { createPersisted } from '../workbench/persist';
import { FOLDER } from '../workbench/slices';

interface FolderState {
  readonly root?: string;
  readonly expanded: readonly string[];
  readonly listings: Readonly<Record<string, Listing>>;
  /** The row that the keyboard is on. */
  readonly selected?: string;
}

export interface Row extends Entry {
  readonly depth: number;
}

export const useFolder = createPersisted<FolderState>(FOLDER, { expanded: [], listings: {} });
const { getState, setState } = useFolder;

export function rowsOf({ root, expanded, listings }: Omit<FolderState, 'selected'>): Row[] {
  const below = (folder: string, depth: number): Row[] =>
    (listings[folder]?.entries ?? []).flatMap((entry) => [
      { ...entry, depth },
      ...(entry.folder && expanded.includes(entry.path) ? below(entry.path, depth + 1) : []),
    ]);
  return root ? below(root, 1) : [];
}

export async function relist(path: string): Promise<void> {
  const listing = await call('files.list', { path });
  setState(({ listings }) => ({ listings: { ...listings, [path]: listing } }));
}

export async function openIfFolder(root: string): Promise<boolean> {
  if (!(await call('files.isFolder', { path: root }))) return false;
  if (root !== getState().root) setState({ root, expanded: [], listings: {}, selected: undefined });
  showSidebar('files');
  noteRecent({ path: root, folder: true });
  return true;
}

export const closeFolder = (): void => setState({ root: undefined, expanded: [], listings: {} });

export function setExpanded(path: string, open: boolean): void {
  const others = getState().expanded.filter((other) => !isWithin(path, other));
  if (!open) setState({ expanded: others });
  else if (!getState().expanded.includes(path)) setState({ expanded: [...others, path] });
}

export function selectPath(path: string): void {
  const { root, expanded } = getState();
  if (!root || path === root || !isWithin(root, path)) return;
  const closed: string[] = [];
  for (let at = directoryOf(path); at.length > root.length; at = directoryOf(at)) {
    if (!expanded.includes(at)) closed.push(at);
  }
  setState({ selected: path, expanded: closed.length ? [...expanded, ...closed] : expanded });
}

export function followFolder(): void {
  function watch({ root, expanded }: FolderState) {
    const folders = root ? [root, ...expanded] : [];
    const before = useWatchedFolders.getState().folders;
    useWatchedFolders.setState({ folders });
    for (const path of folders) if (!before.includes(path)) void attempt(() => relist(path));
  }
  watch(getState());
  useFolder.subscribe((now, before) => {
    if (now.root !== before.root || now.expanded !== before.expanded) watch(now);
  });
  bridge.on('changed', ({ paths }) => {
    const { folders } = useWatchedFolders.getState();
    for (const path of paths) if (folders.includes(path)) void attempt(() => relist(path));
  });
  useDocuments.subscribe(({ active }, before) => {
    if (active && active !== before.active) selectPath(active);
  });
}
