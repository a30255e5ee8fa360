import { FolderOpen, Save } from 'lucide-react';
import { baseName } from '../../shared/paths';
import type { Command, Feature } from '../feature';
import { call } from '../ipc';
import { CommandButton } from '../workbench/CommandButton';
import { openFiles } from './open';
import { closeDocument, saveDocument, saveDocumentAs } from './save';
import {
  addTab,
  allDocuments,
  getDocument,
  isDirty,
  showDocument,
  type TextDocument,
  useDocuments,
} from './store';

const activeDocument = () => getDocument(useDocuments.getState().active ?? '');

const onActive = (
  action: (document: TextDocument) => unknown,
): Pick<Command, 'enabled' | 'run'> => ({
  enabled: () => !!activeDocument(),
  run: () => action(activeDocument()!),
});

const stepTab = (step: number) =>
  onActive(({ path }) => {
    const { tabs } = useDocuments.getState();
    showDocument(tabs.at((tabs.indexOf(path) + step) % tabs.length)!);
  });

function FileButtons() {
  const none = useDocuments(({ active }) => !active);
  return (
    <>
      <CommandButton command="file.open" variant="quiet" icon={FolderOpen} aria-label="Open" />
      <CommandButton
        command="file.save"
        variant="quiet"
        icon={Save}
        aria-label="Save"
        disabled={none}
      />
    </>
  );
}

async function start() {
  useDocuments.subscribe(({ tabs, active }) => {
    document.title = active ? `${baseName(active)} – CL Workbench` : 'CL Workbench';
    // Unsaved work is never out of sight.
    const hidden = allDocuments().find((open) => isDirty(open) && !tabs.includes(open.path));
    if (hidden) addTab(hidden.path);
  });
  window.addEventListener('beforeunload', (event) => {
    if (!allDocuments().some(isDirty)) return;
    event.preventDefault();
    // Chromium before 119 heeds only this.
    event.returnValue = 'unsaved';
  });
  try {
    await openFiles(await call('files.startup', undefined));
  } finally {
    useDocuments.setState({ started: true });
  }
}

export const feature: Feature = {
  order: 30,
  toolbarEnd: FileButtons,
  commands: [
    {
      id: 'file.open',
      title: 'Open…',
      menu: 'File',
      key: 'Mod+O',
      run: async () => openFiles(await call('files.choose', undefined)),
    },
    { id: 'file.save', title: 'Save', menu: 'File', key: 'Mod+S', ...onActive(saveDocument) },
    {
      id: 'file.saveAs',
      title: 'Save As…',
      menu: 'File',
      key: 'Mod+Shift+S',
      ...onActive(saveDocumentAs),
    },
    {
      id: 'file.close',
      title: 'Close Tab',
      key: 'Mod+W',
      ...onActive(({ path }) => closeDocument(path)),
    },
    { id: 'tabs.next', title: 'Next Tab', key: 'Mod+PageDown', ...stepTab(1) },
    { id: 'tabs.previous', title: 'Previous Tab', key: 'Mod+PageUp', ...stepTab(-1) },
  ],
  start,
};
