import { baseName, directoryOf } from '../../shared/paths';
import type { Command } from '../feature';
import { call } from '../ipc';
import { revertDocument } from '../documents/disk';
import { jobsBehind } from '../job/unsaved';
import { openPaths } from './open';
import { useRecent } from '../documents/recent';
import { renameEntry } from './rename';
import { saveAll, saveDocument, saveDocumentAs } from './save';
import { otherThan } from '../documents/halves';
import { focusHalf, getDocument, type TextDocument, useDocuments } from '../documents/store';
import {
  canReopenTab,
  canSplit,
  closeAllTabs,
  closeTabs,
  frontTab,
  isSplit,
  joinHalves,
  reopenTab,
  splitEditor,
  splitTab,
  stepTab,
} from './tabs';
import { lacksHome, newDocument } from '../documents/untitled';

const activeDocument = () => getDocument(useDocuments.getState().active ?? '');

const onActive = (action: (document: TextDocument) => unknown) => ({
  enabled: () => !!activeDocument(),
  run: () => action(activeDocument()!),
});

const onTab = (run: () => unknown) => ({ enabled: () => !!frontTab(), run });

const choose = (kind: 'files' | 'folder') => async () =>
  openPaths(await call('files.choose', kind));

const OPEN = { menu: 'File', section: 1 } as const;
const SAVE = { menu: 'File', section: 2 } as const;
const SPLIT = { menu: 'View', section: 200, submenu: 'Split Editor' } as const;
const CLOSE = { menu: 'File', section: 90 } as const;

export const commands: readonly Command[] = [
  { id: 'file.new', title: 'New Kernel', key: 'Mod+N', ...OPEN, run: () => newDocument() },
  { id: 'file.open', title: 'Open…', key: 'Mod+O', ...OPEN, run: choose('files') },
  {
    id: 'file.openFolder',
    title: 'Open Folder…',
    key: 'Mod+Alt+O',
    ...OPEN,
    run: choose('folder'),
  },
  { id: 'file.save', title: 'Save', key: 'Mod+S', ...SAVE, ...onActive(saveDocument) },
  {
    id: 'file.saveAs',
    title: 'Save As…',
    key: 'Mod+Shift+S',
    ...SAVE,
    ...onActive(saveDocumentAs),
  },
  { id: 'file.saveAll', title: 'Save All', key: 'Mod+Alt+S', ...SAVE, run: saveAll },
  {
    id: 'file.rename',
    title: 'Rename File…',
    ...SAVE,
    ...onActive((file) => (lacksHome(file.path) ? saveDocumentAs(file) : renameEntry(file.path))),
  },
  {
    id: 'file.revert',
    title: 'Revert File',
    ...SAVE,
    ...onActive((file) =>
      Promise.all([file, ...jobsBehind(file.path)].map(({ path }) => revertDocument(path))),
    ),
  },
  {
    id: 'file.close',
    title: 'Close Tab',
    key: 'Mod+W',
    ...CLOSE,
    ...onTab(() => closeTabs([frontTab()!])),
  },
  {
    id: 'file.closeAll',
    title: 'Close All Tabs',
    key: 'Mod+Shift+W',
    ...CLOSE,
    ...onTab(closeAllTabs),
  },
  {
    id: 'file.reopen',
    title: 'Reopen Closed Tab',
    key: 'Mod+Shift+T',
    ...CLOSE,
    enabled: canReopenTab,
    run: reopenTab,
  },
  {
    id: 'tabs.next',
    title: 'Next Tab',
    key: 'Mod+PageDown',
    otherKeys: ['Mod+Tab'],
    menu: 'Go',
    ...onTab(() => stepTab(1)),
  },
  {
    id: 'tabs.previous',
    title: 'Previous Tab',
    key: 'Mod+PageUp',
    otherKeys: ['Mod+Shift+Tab'],
    menu: 'Go',
    ...onTab(() => stepTab(-1)),
  },
  {
    id: 'split.right',
    title: 'Split Right',
    key: 'Mod+\\',
    ...SPLIT,
    enabled: canSplit,
    run: () => splitEditor('right'),
  },
  {
    id: 'split.down',
    title: 'Split Down',
    key: 'Mod+Alt+\\',
    ...SPLIT,
    enabled: canSplit,
    run: () => splitEditor('down'),
  },
  {
    id: 'split.move',
    title: 'Move Tab to the Other Half',
    key: 'Alt+Shift+O',
    ...SPLIT,
    enabled: canSplit,
    run: () => splitTab(frontTab()!, { move: true }),
  },
  {
    id: 'split.other',
    title: 'Go to the Other Half',
    key: 'Alt+O',
    ...SPLIT,
    enabled: isSplit,
    run: () => focusHalf(otherThan(useDocuments.getState().focused)),
  },
  { id: 'split.join', title: 'Join the Halves', ...SPLIT, enabled: isSplit, run: joinHalves },
];

export function recentCommands(): Command[] {
  const { entries } = useRecent.getState();
  const place = { ...OPEN, submenu: 'Open Recent' };
  const clear = () => useRecent.setState({ entries: [] });
  return [
    ...entries.map(({ path }) => ({
      id: `recent:${path}`,
      title: `${baseName(path)} – ${directoryOf(path)}`,
      ...place,
      run: () => openPaths([path]),
    })),
    ...(entries.length
      ? [{ id: 'recent.clear', title: 'Clear the List', ...place, run: clear }]
      : []),
  ];
}
