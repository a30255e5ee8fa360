import { useDocuments } from '../documents/store';
import type { Command } from '../feature';
import { bridge } from '../ipc';
import { onceDrawn } from '../ui/onceDrawn';
import { useLayout } from '../workbench/layout';
import { useEditor } from './instance';

const instance = () => useEditor.getState().instance;
const hasFile = () => !!useDocuments.getState().active;

function focusEditor(): void {
  useLayout.setState({ maximized: undefined });
  useDocuments.setState({ page: undefined });
  instance()?.focus();
  // It may have been hidden until now.
  if (!instance()?.hasTextFocus()) onceDrawn(() => instance()?.focus());
}

function trigger(action: string): void {
  focusEditor();
  instance()?.trigger('menu', action, null);
}

/** Electron's own Undo and Select All do not reach into the code editor. */
const inFieldOrEditor = (command: string, action: string) => () =>
  document.activeElement?.matches('input, textarea') && !instance()?.hasTextFocus()
    ? document.execCommand(command)
    : trigger(action);

const onText = (action: string) =>
  ({ menu: 'Edit', section: 3, enabled: hasFile, run: () => trigger(action) }) as const;

export const commands: readonly Command[] = [
  { id: 'editor.focus', title: 'Go to the Editor', key: 'Mod+1', menu: 'Go', run: focusEditor },
  {
    id: 'edit.undo',
    title: 'Undo',
    localKey: 'Mod+Z',
    menu: 'Edit',
    section: 0,
    run: inFieldOrEditor('undo', 'undo'),
  },
  {
    id: 'edit.redo',
    title: 'Redo',
    localKey: 'Mod+Shift+Z',
    menu: 'Edit',
    section: 0,
    run: inFieldOrEditor('redo', 'redo'),
  },
  {
    id: 'edit.selectAll',
    title: 'Select All',
    localKey: 'Mod+A',
    menu: 'Edit',
    section: 2,
    run: inFieldOrEditor('selectAll', 'editor.action.selectAll'),
  },
  { id: 'edit.find', title: 'Find', localKey: 'Mod+F', ...onText('actions.find') },
  {
    id: 'edit.replace',
    title: 'Replace',
    localKey: bridge.platform === 'darwin' ? 'Mod+Alt+F' : 'Mod+H',
    ...onText('editor.action.startFindReplaceAction'),
  },
  {
    id: 'edit.comment',
    title: 'Toggle Comment',
    localKey: 'Mod+/',
    ...onText('editor.action.commentLine'),
  },
];

/** The editor's own actions, for the palette. */
export const editorActions = (): Command[] =>
  (hasFile() ? (instance()?.getSupportedActions() ?? []) : [])
    .filter(({ label }) => label && !label.startsWith('Developer'))
    .map(({ id, label }) => ({
      id: `monaco:${id}`,
      title: label,
      submenu: 'Editor',
      run: () => trigger(id),
    }));
