import type { Entry } from '../../shared/ipc/files';
import { baseName, directoryOf, isWithin, movedPath, resolvePath } from '../../shared/paths';
import { openPaths } from '../workspace/open';
import { renameEntry } from '../workspace/rename';
import { forget } from '../workspace/save';
import { allDocuments, isDirty } from '../documents/store';
import { call } from '../ipc';
import type { MenuItem } from '../ui/Menu';
import { nameError } from '../workbench/file-names';
import { keepingFocus } from '../workbench/focus';
import { ask, askText } from '../workbench/question';
import { relist, selectPath, useFolder } from './store';

export async function createIn(parent: string, folder: boolean): Promise<void> {
  const name = await askText({
    title: `New ${folder ? 'folder' : 'file'} in ${baseName(parent)}`,
    answer: 'Create',
    value: folder ? '' : 'kernel.cl',
    validate: nameError,
  });
  if (!name) return;
  const path = resolvePath(parent, name);
  await call('files.create', { path, folder });
  await relist(parent);
  selectPath(path);
  if (!folder) await openPaths([path], { asText: true });
}

export async function rename(from: string): Promise<void> {
  const to = await keepingFocus(() => renameEntry(from));
  if (!to) return;
  useFolder.setState(({ expanded }) => ({
    expanded: expanded.map((path) => movedPath(path, from, to)),
    selected: to,
  }));
  await relist(directoryOf(to));
}

/** A tab with unsaved text stays. */
export async function trash(path: string): Promise<void> {
  const answer = await ask({
    title: `Delete ${baseName(path)}?`,
    detail: "You can get it back from the system's trash.",
    answers: ['Move to Trash'],
  });
  if (!answer) return;
  await call('files.trash', { path });
  for (const open of allDocuments()) {
    if (isWithin(path, open.path) && !isDirty(open))
      await keepingFocus(async () => forget(open.path));
  }
  await relist(directoryOf(path));
}

export const pathItems = (path: string): MenuItem[] => [
  { title: 'Copy Path', run: () => navigator.clipboard.writeText(path) },
  { title: 'Show in File Manager', run: () => call('files.showInFolder', { path }) },
];

export const folderOf = ({ path, folder }: Entry): string => (folder ? path : directoryOf(path));

export function menuFor(entry: Entry): MenuItem[][] {
  const { path } = entry;
  const changes = [
    { title: 'Rename…', detail: 'F2', run: () => rename(path) },
    { title: 'Delete', detail: 'Del', run: () => trash(path) },
  ];
  return [
    [
      { title: 'New File…', run: () => createIn(folderOf(entry), false) },
      { title: 'New Folder…', run: () => createIn(folderOf(entry), true) },
    ],
    pathItems(path),
    path === useFolder.getState().root ? [] : changes,
  ];
}
