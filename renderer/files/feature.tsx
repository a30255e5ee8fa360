import { ChevronsDownUp, FilePlus, Files, FolderPlus } from 'lucide-react';
import { baseName, directoryOf } from '../../shared/paths';
import { useDocuments } from '../documents/store';
import { lacksHome } from '../documents/untitled';
import type { Feature } from '../feature';
import { Banner } from '../ui/Banner';
import { Button, IconButton } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { CommandButton } from '../workbench/CommandButton';
import { attempt } from '../workbench/notices';
import { openPaths } from '../workspace/open';
import { createIn, folderOf } from './actions';
import { FileTree } from './FileTree';
import { closeFolder, followFolder, rowsOf, useFolder, openIfFolder } from './store';
import './files.css';

function createBesideSelection(folder: boolean) {
  const state = useFolder.getState();
  const row = rowsOf(state).find(({ path }) => path === state.selected);
  void attempt(() => createIn(row ? folderOf(row) : state.root!, folder));
}

function NoFolder() {
  const near = useDocuments(({ active }) => active && !lacksHome(active) && directoryOf(active));
  return (
    <EmptyState icon={Files} title="No folder is open">
      <div className="folder-offers">
        <CommandButton command="file.openFolder">Open a folder…</CommandButton>
        {near && (
          <Button title={near} onClick={() => void attempt(() => openPaths([near]))}>
            <span className="ellipsis">Open {baseName(near)}</span>
          </Button>
        )}
      </div>
    </EmptyState>
  );
}

function FilesView() {
  const { root, expanded, listings } = useFolder();
  if (!root) return <NoFolder />;
  const cut = [root, ...expanded].find((folder) => listings[folder]?.cut);
  return (
    <>
      <div className="folder-bar">
        <span className="ellipsis spacer" title={root}>
          {baseName(root) || root}
        </span>
        <IconButton icon={FilePlus} label="New File" onClick={() => createBesideSelection(false)} />
        <IconButton
          icon={FolderPlus}
          label="New Folder"
          onClick={() => createBesideSelection(true)}
        />
        <IconButton
          icon={ChevronsDownUp}
          label="Collapse Folders"
          onClick={() => useFolder.setState({ expanded: [] })}
        />
      </div>
      {cut && <Banner>{baseName(cut)} has too many entries to list them all.</Banner>}
      {listings[root]?.entries.length === 0 && (
        <p className="muted folder-empty">This folder is empty.</p>
      )}
      <FileTree root={root} />
    </>
  );
}

export const feature: Feature = {
  order: 5,
  sidebarViews: [
    { id: 'files', title: 'Files', icon: Files, key: 'Mod+Shift+E', component: FilesView },
  ],
  open: openIfFolder,
  commands: [
    {
      id: 'file.closeFolder',
      title: 'Close Folder',
      menu: 'File',
      section: 91,
      enabled: () => !!useFolder.getState().root,
      run: closeFolder,
    },
  ],
  start: followFolder,
};
