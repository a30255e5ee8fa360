import { X } from 'lucide-react';
import type { MouseEvent } from 'react';
import { baseName } from '../../shared/paths';
import { FileIcon } from '../documents/FileIcon';
import { frontOf, type Half } from '../documents/halves';
import { getDocument, isDirty, useDocuments } from '../documents/store';
import {
  allTabs,
  canSplit,
  closeAllTabs,
  closeTabs,
  isSplit,
  joinHalves,
  moveTab,
  showTab,
  splitTab,
} from '../workspace/tabs';
import { isExample, isUntitled } from '../documents/untitled';
import type { EditorPage } from '../feature';
import { pathItems, rename } from '../files/actions';
import { hasUnsavedJob, jobsBehind } from '../job/unsaved';
import { showMenu, type MenuItem } from '../ui/Menu';
import { Tabs } from '../ui/Tabs';
import { shortcutOf } from '../workbench/commands';
import { distinguishingFolder } from '../workbench/file-names';
import { attempt } from '../workbench/notices';

export const DRAGGED_TAB = 'application/x-clwb-tab';

const close = (id: string) => void attempt(() => closeTabs([id]));

function CloseMark({ id, dirty }: { id: string; dirty?: boolean }) {
  function onClick(event: MouseEvent) {
    event.stopPropagation();
    close(id);
  }
  return (
    <span className="tab-close" onClick={onClick}>
      {dirty && <span className="unsaved" role="img" aria-label="unsaved" />}
      <X size={14} aria-hidden />
    </span>
  );
}

function FileLabel({ path, folder }: { path: string; folder: string }) {
  const dirty = useDocuments(
    ({ documents }) => !!documents[path] && (isDirty(documents[path]) || hasUnsavedJob(path)),
  );
  const state = useDocuments(({ documents }) => {
    const { deleted, onDisk } = documents[path] ?? {};
    if ([documents[path], ...jobsBehind(path)].some((one) => one?.conflict !== undefined))
      return 'conflicted';
    return deleted ? 'deleted' : onDisk ? '' : 'in-memory';
  });
  return (
    <>
      <FileIcon path={path} />
      <span className={state}>{baseName(path)}</span>
      {folder && <small className="muted">{folder}</small>}
      <CloseMark id={path} dirty={dirty} />
    </>
  );
}

function splitItems(id: string): MenuItem[] {
  const item = (command: string, title: string, run: () => void) => ({
    title,
    detail: shortcutOf(`split.${command}`),
    run,
  });
  return isSplit()
    ? [
        item('move', 'Move to the Other Half', () => splitTab(id, { move: true })),
        item('join', 'Join the Halves', joinHalves),
      ]
    : [
        item('right', 'Split Right', () => splitTab(id, { direction: 'right' })),
        item('down', 'Split Down', () => splitTab(id, { direction: 'down' })),
      ];
}

function showTabMenu(id: string, event: MouseEvent) {
  const tabs = allTabs();
  showMenu(event, [
    [
      { title: 'Close', detail: shortcutOf('file.close'), run: () => closeTabs([id]) },
      { title: 'Close Others', run: () => closeTabs(tabs.filter((other) => other !== id)) },
      { title: 'Close All', detail: shortcutOf('file.closeAll'), run: closeAllTabs },
    ],
    canSplit(id) ? splitItems(id) : [],
    getDocument(id)?.onDisk && !isExample(id)
      ? [...pathItems(id), { title: 'Rename…', run: () => rename(id) }]
      : [],
  ]);
}

export function EditorTabs({ half, pages }: { half: Half; pages: readonly EditorPage[] }) {
  const paths = useDocuments((state) => state.tabs);
  const isSecond = useDocuments(({ halves }) => halves[1]?.id === half.id);
  const fileTabs = half.tabs.map((path) => {
    const folder = distinguishingFolder(path, paths);
    return {
      id: path,
      title: folder ? `${baseName(path)} – ${folder}` : baseName(path),
      tooltip: isUntitled(path) ? 'Not saved yet' : path,
      label: <FileLabel {...{ path, folder }} />,
    };
  });
  const pageTabs = pages.map(({ id, title, icon: Icon }) => ({
    id,
    title,
    label: (
      <>
        <Icon size={14} aria-hidden />
        <span>{title}</span>
        <CloseMark id={id} />
      </>
    ),
  }));
  return (
    <Tabs
      className="editor-tabs"
      label={isSecond ? 'Open files, second half' : 'Open files'}
      tabs={[...fileTabs, ...pageTabs]}
      active={frontOf(half)}
      onSelect={(id) => showTab(id, half)}
      onClose={close}
      dragType={DRAGGED_TAB}
      onMove={moveTab}
      onContextMenu={showTabMenu}
    />
  );
}
