import { FilePlus, FolderOpen, Save } from 'lucide-react';
import { shallow } from 'zustand/shallow';
import { baseName } from '../../shared/paths';
import { followDisk } from '../documents/disk';
import { useRecent } from '../documents/recent';
import { addTab, allDocuments, isDirty, showDocument, useDocuments } from '../documents/store';
import type { Feature } from '../feature';
import { hasUnsavedJob, isInSight } from '../job/unsaved';
import { CommandButton } from '../workbench/CommandButton';
import { updateMenu } from '../workbench/commands';
import { carriesFiles, droppedPaths } from '../workbench/drop';
import { useLayout } from '../workbench/layout';
import { attempt } from '../workbench/notices';
import { commands, recentCommands } from './commands';
import { openPaths } from './open';

function FileButtons() {
  const none = useDocuments(({ active }) => !active);
  return (
    <>
      <CommandButton command="file.new" variant="quiet" icon={FilePlus} aria-label="New" />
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

function openWhatIsDropped(): void {
  const open = (event: DragEvent) => void attempt(async () => openPaths(await droppedPaths(event)));
  const inEditor = ({ target }: Event) =>
    target instanceof Element && target.closest('.editor-host');
  window.addEventListener(
    'dragover',
    (event) => carriesFiles(event) && event.preventDefault(),
    true,
  );
  window.addEventListener(
    'drop',
    (event) => carriesFiles(event) && !event.defaultPrevented && open(event),
  );
  // The editor would take the drop for text to insert.
  function interceptInEditor(event: DragEvent) {
    if (!carriesFiles(event) || !inEditor(event)) return;
    event.stopPropagation();
    open(event);
  }
  window.addEventListener('drop', interceptInEditor, true);
}

function start() {
  useDocuments.subscribe(({ active, documents, started }) => {
    const front = documents[active ?? ''];
    const unsaved = front && (isDirty(front) || hasUnsavedJob(front.path));
    const name = front ? `${unsaved ? '● ' : ''}${baseName(front.path)} – ` : '';
    if (document.title !== `${name}CL Workbench`) document.title = `${name}CL Workbench`;
    // Unsaved work is never out of sight.
    const hidden = allDocuments().find((open) => isDirty(open) && !isInSight(open));
    if (hidden) (started && !active ? showDocument : addTab)(hidden.path);
  });
  useDocuments.subscribe((now, before) => {
    const [pages, earlier] = [now, before].map(({ halves }) => halves.flatMap((h) => h.page ?? []));
    if (!shallow(pages, earlier)) {
      const isNew = before.started && pages!.some((page) => !earlier!.includes(page));
      useLayout.setState({ pageInFront: pages!.length > 0, ...(isNew && { besidePage: false }) });
    }
    // A file that the user asks for must not open behind a maximised panel.
    const asked = (['active', 'page', 'revealed'] as const).some((key) => now[key] !== before[key]);
    if (asked && before.started) useLayout.setState({ maximized: undefined });
  });
  useRecent.subscribe(updateMenu);
  followDisk();
  openWhatIsDropped();
}

export const feature: Feature = {
  order: 30,
  toolbarEnd: FileButtons,
  commands,
  changingCommands: recentCommands,
  start,
};
